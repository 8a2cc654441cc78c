#ifndef PROBES_POINTERS_H
#define PROBES_POINTERS_H

#include <stdio.h>

#include "cJSON_Utils.h"
#include "trees.h"

/* The draws cannot fill it. */
typedef struct { char text[1024]; } Pointer;

/* A JSON Pointer to somewhere in the tree, often with a further step that may lead nowhere. */
static inline Pointer draw_pointer(te_probe *p, cJSON *tree) {
  static const char *const steps[] = {"", "", "", "", "", "/a", "/A", "/0", "/1", "/5",
                                      "/-", "/01", "/~0", "/a~1b", "/~2"};
  char *start = cJSONUtils_FindPointerFromObjectTo(tree, draw_place(p, tree));
  const char *step = rarely(p, "any_step") ? te_draw_text(p, "step", 24) : PICK(p, "usual_step", steps);
  Pointer pointer;
  snprintf(pointer.text, sizeof pointer.text, "%s%s", start, step);
  cJSON_free(start);
  return pointer;
}

#endif
