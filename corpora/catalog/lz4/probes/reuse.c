#include "blocks.h"

/* Separate blocks from one state that is not cleared between them, each made of a tail of the input. */
void probe_reuse(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  LZ4_stream_t *state = LZ4_createStream();
  for (int64_t left = te_draw_int(p, "blocks", 1, 4); left > 0; left--) {
    int from = (int)te_draw_int(p, "from", 0, (int64_t)in.len), len = (int)in.len - from;
    int room = draw_room(p, len), acceleration = draw_acceleration(p);
    char *out = malloc((size_t)room);
    int size = LZ4_compress_fast_extState_fastReset(state, (const char *)in.data + from, out, len, room, acceleration);
    emit_output(p, "block", out, size);
    free(out);
    if (size == 0) LZ4_resetStream(state);
  }
  LZ4_freeStream(state);
}
