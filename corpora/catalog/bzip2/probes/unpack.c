#include "streams.h"

/* decompress.c, without the compressor's help. Only changes to the seeds get far. */
void probe_unpack(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 512);
  emit_decompressed(p, in.data, in.len, 4096, 0);
}
