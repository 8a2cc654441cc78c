#include "blocks.h"

/* The compressor at its simplest: a short input, and room to spare. */
void probe_pack(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 1024);
  char out[2048];
  emit_output(p, "block", out, LZ4_compress_default((const char *)in.data, out, (int)in.len, sizeof out));
}
