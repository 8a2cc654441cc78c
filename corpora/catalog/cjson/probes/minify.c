#include "emits.h"

/* Any text, without its blanks and comments. */
void probe_minify(te_probe *p) {
  const char *in = te_draw_text(p, "in", 4096);
  char *text = strcpy(malloc(strlen(in) + 1), in);
  cJSON_Minify(text);
  emit_text(p, "out", text);
  free(text);
}
