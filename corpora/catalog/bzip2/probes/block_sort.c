#include "bzlib_private.h"
#include "streams.h"

/* blocksort.c: the Burrows-Wheeler transform of a block. From 10,000 bytes it has another algorithm. */
void probe_block_sort(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 20000);
  if (in.len == 0) {
    te_skip(p);
    return;
  }
  bz_stream stream = {0};
  BZ2_bzCompressInit(&stream, 1, 0, (int)te_draw_int(p, "work_factor", 1, 250));
  EState *state = stream.state;
  memcpy(state->block, in.data, in.len);
  state->nblock = (Int32)in.len;
  BZ2_blockSort(state);

  uint8_t *last = malloc(in.len);
  for (size_t i = 0; i < in.len; i++) last[i] = in.data[(state->ptr[i] + in.len - 1) % in.len];
  te_emit_bytes(p, "last_column", last, in.len);
  te_emit_int(p, "origin", state->origPtr);
  free(last);
  BZ2_bzCompressEnd(&stream);
}
