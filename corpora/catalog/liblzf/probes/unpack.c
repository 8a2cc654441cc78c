#include "unpacked.h"

/* lzf_d.c, on any bytes. */
void probe_unpack(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 256);
  emit_unpacked(p, in.data, in.len, 4096);
}
