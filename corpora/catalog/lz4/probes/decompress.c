#include "decoding.h"

enum { RAW, INTACT, TRUNCATE, FLIP, FLIP_TWICE };

static void draw_flip(te_probe *p, Decoding *d) {
  int64_t at = te_draw_int(p, "flip_at", 0, d->block_len - 1);
  d->block[at] ^= (char)te_draw_int(p, "flip_bits", 1, 255);
}

/* Any bytes, or a block that may have come to harm. The decoder's short cuts accept some blocks that
   the format forbids, and an offset of 0 gives zeros; both are compared. */
void probe_decompress(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  Decoding d = draw_decoding(p, in);
  int64_t harm = te_draw_int(p, "harm", RAW, FLIP_TWICE);
  if (harm == RAW) {
    d.block_len = d.original_len;
    memcpy(d.block, in.data + d.dictionary_len, (size_t)d.block_len);
  }
  if (harm == TRUNCATE) d.block_len = (int)te_draw_int(p, "keep", 0, d.block_len);
  if (harm >= FLIP) draw_flip(p, &d);
  if (harm == FLIP_TWICE) draw_flip(p, &d);

  int room = d.original_len;
  if (te_draw_int(p, "other_room", 0, 1)) room = (int)te_draw_int(p, "room", 0, room + SPARE);
  int size = LZ4_decompress_safe_usingDict(d.block, d.out, d.block_len, room, d.dictionary, d.dictionary_len);
  emit_output(p, "out", d.out, size);
  free_decoding(&d);
}
