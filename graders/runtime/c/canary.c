/* A broken sanitizer looks like broken C, or like clean C. This has one clean path and one fault for each to find. */
#include <stdlib.h>
#include <string.h>

#include "te_probe.h"

void probe_canary(te_probe *p) {
  int fault = (int)te_draw_int(p, "fault", 0, 3);
  const char *text = te_draw_text(p, "text", 8);
  size_t len = strlen(text);
  char *unwritten = malloc(1);
  te_emit_bytes(p, "text", text, len);
  if (fault == 1) te_emit_int(p, "past the end", text[len + 1]);
  if (fault == 2) te_emit_int(p, "oversized shift", 1 << (fault * 20));
  if (fault == 3) te_emit_int(p, "uninitialised", *unwritten);
  free(unwritten);
}
