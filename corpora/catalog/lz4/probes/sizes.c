#include "blocks.h"

/* The room that callers are told to allow, and the version. */
void probe_sizes(te_probe *p) {
  int len = (int)te_draw_int(p, "len", -1, INT32_MAX);
  te_emit_int(p, "bound", LZ4_compressBound(len));
  te_emit_int(p, "ring_buffer", LZ4_decoderRingBufferSize(len));
  te_emit_int(p, "version", LZ4_versionNumber());
  te_emit_bytes(p, "version_text", LZ4_versionString(), strlen(LZ4_versionString()));
}
