#include <stdio.h>

#include "emits.h"

/* The parser, on text between quotes. */
void probe_read_string(te_probe *p) {
  char text[128];
  snprintf(text, sizeof text, "\"%s\"", te_draw_text(p, "inside", 100));
  emit_and_delete(p, cJSON_Parse(text));
}
