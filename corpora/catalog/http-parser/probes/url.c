#include <stdlib.h>
#include <string.h>

#include "urls.h"

/* A URL's parts. Offsets have 16 bits, so callers pass no more than those can hold. */
void probe_url(te_probe *p) {
  static const char *const starts[] = {"", "", "/", "http://", "ws://[", "a://b:"};
  te_bytes rest = te_draw_bytes(p, "url", 65000);
  const char *start = starts[te_draw_int(p, "start", 0, 5)];
  size_t len = strlen(start) + rest.len;
  uint8_t *text = malloc(len);
  memcpy(text, start, strlen(start));
  memcpy(text + strlen(start), rest.data, rest.len);
  te_bytes url = {text, len};
  emit_url(p, url, te_draw_int(p, "is_connect", 0, 3) == 3);
  free(text);
}
