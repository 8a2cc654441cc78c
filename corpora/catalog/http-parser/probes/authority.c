#include "urls.h"

/* The host and port that a CONNECT names. */
void probe_authority(te_probe *p) {
  emit_url(p, te_draw_bytes(p, "authority", 64), 1);
}
