#include <stdio.h>

#include "emits.h"

/* The parser, on text that starts as a number. */
void probe_read_number(te_probe *p) {
  char text[128];
  const char *rest = te_draw_text(p, "rest", 80);
  snprintf(text, sizeof text, "%s%s", te_draw_int(p, "negative", 0, 1) ? "-" : "1", rest);
  emit_and_delete(p, cJSON_Parse(text));
}
