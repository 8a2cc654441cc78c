#include "blocks.h"

/* From this length, each compressor has a table of wider entries and another hash. */
#define WIDE (65536 + 11)

/* Inputs within a byte of that, which a bytes draw almost never is. They are noise of four letters. */
void probe_table_limit(te_probe *p) {
  int len = WIDE + (int)te_draw_int(p, "over", -1, 1);
  int room = LZ4_compressBound(len) - (int)te_draw_int(p, "below_bound", 0, 1);
  char *in = malloc((size_t)len), *out = malloc((size_t)room);
  uint32_t noise = 1;
  for (int i = 0; i < len; i++) {
    noise = noise * 1664525 + 1013904223;
    in[i] = (char)(noise >> 30);
  }
  LZ4_stream_t *state = LZ4_createStream();
  emit_output(p, "block", out, LZ4_compress_default(in, out, len, room));
  emit_output(p, "reused", out, LZ4_compress_fast_extState_fastReset(state, in, out, len, room, 1));
  emit_output(p, "filled", out, LZ4_compress_destSize(in, out, &len, room));
  LZ4_freeStream(state);
  free(in);
  free(out);
}
