#include "blocks.h"

static int compress_somehow(int64_t way, LZ4_stream_t *state, const char *in, char *out, int len, int room) {
  switch (way) {
    case 0: return LZ4_compress(in, out, len);
    case 1: return LZ4_compress_withState(state, in, out, len);
    case 2: return LZ4_compress_continue(state, in, out, len);
    case 3: return LZ4_compress_limitedOutput(in, out, len, room);
    case 4: return LZ4_compress_limitedOutput_withState(state, in, out, len, room);
    default: return LZ4_compress_limitedOutput_continue(state, in, out, len, room);
  }
}

/* The deprecated names. Each means a newer call, which a translation may make in its place. */
void probe_obsolete(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 4096);
  int len = (int)in.len, room = draw_room(p, len);
  LZ4_stream_t *state = LZ4_create(NULL);
  LZ4_resetStreamState(state, NULL);
  char *block = malloc((size_t)LZ4_compressBound(len)), *memory = calloc(65536 + in.len, 1), *out = memory + 65536;
  int size = compress_somehow(te_draw_int(p, "compressor", 0, 5), state, (const char *)in.data, block, len, room);
  emit_output(p, "block", block, size);
  if (size > 0) {
    int64_t way = te_draw_int(p, "decoder", 0, 2);
    te_emit_int(p, "decoded", way == 0   ? LZ4_uncompress(block, out, len)
                              : way == 1 ? LZ4_uncompress_unknownOutputSize(block, out, size, len)
                                         : LZ4_decompress_fast_withPrefix64k(block, out, len));
    te_emit_bytes(p, "out", out, in.len);
  }
  LZ4_freeStream(state);
  free(block);
  free(memory);
}
