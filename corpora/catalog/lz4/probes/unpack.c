#include "blocks.h"

/* The decoder on any bytes, with no dictionary. */
void probe_unpack(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 256);
  char out[2048];
  emit_output(p, "out", out, LZ4_decompress_safe((const char *)in.data, out, (int)in.len, sizeof out));
}
