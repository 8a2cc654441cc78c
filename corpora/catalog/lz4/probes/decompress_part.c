#include "decoding.h"

/* The decoders that are told how much to produce. Their blocks are sound: on others, one shows what was
   left in its buffer and the other reads past its input. */
void probe_decompress_part(te_probe *p) {
  Decoding d = draw_decoding(p, te_draw_bytes(p, "in", MAX_DATA));
  int wanted = (int)te_draw_int(p, "wanted", 0, d.original_len);
  if (te_draw_int(p, "unchecked", 0, 2) == 2) {
    int read = LZ4_decompress_fast_usingDict(d.block, d.out, wanted, d.dictionary, d.dictionary_len);
    te_emit_int(p, "read", read < 0 ? -1 : read);
    if (read >= 0) te_emit_bytes(p, "out", d.out, (size_t)wanted);
  } else {
    if (rarely(p, "truncated")) d.block_len = (int)te_draw_int(p, "keep", 0, d.block_len);
    if (rarely(p, "wants_more")) wanted += (int)te_draw_int(p, "more", 0, SPARE);
    int room = rarely(p, "tight") ? (int)te_draw_int(p, "room", 0, wanted) : d.original_len + SPARE;
    int size = LZ4_decompress_safe_partial_usingDict(d.block, d.out, d.block_len, wanted, room, d.dictionary,
                                                     d.dictionary_len);
    emit_output(p, "out", d.out, size);
  }
  free_decoding(&d);
}
