#include "draws.h"

enum { INTACT, TIGHT_LIMIT, TRUNCATE, NEW_TAIL, NEW_BLOCKS, RAW, FLIP_TWICE, FLIP };

#define HEADER_SIZE 5

/* Noise alone would hardly ever pass the header, so most inputs are a real frame that came to harm. */
void probe_decompress(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", MAX_DATA);
  wr_options options = draw_options(p, 0);
  wr_buffer frame = WR_BUFFER_INIT;
  wr_compress(data.data, data.len, &options, &frame);

  size_t limit = 2 * MAX_DATA;
  int64_t harm = te_draw_int(p, "harm", INTACT, FLIP);
  if (harm == TIGHT_LIMIT) limit = (size_t)te_draw_int(p, "limit", 0, (int64_t)data.len);
  if (harm == TRUNCATE || harm == NEW_TAIL) frame.len = (size_t)te_draw_int(p, "keep", 0, (int64_t)frame.len);
  if (harm == NEW_BLOCKS) frame.len = HEADER_SIZE;
  if (harm == RAW) frame.len = 0;
  if (harm == NEW_TAIL || harm == NEW_BLOCKS || harm == RAW) {
    te_bytes tail = te_draw_bytes(p, "tail", 64);
    wr_put_bytes(&frame, tail.data, tail.len);
  }
  if (harm == FLIP || harm == FLIP_TWICE) draw_flip(p, &frame);
  if (harm == FLIP_TWICE) draw_flip(p, &frame);

  wr_buffer out = WR_BUFFER_INIT;
  te_emit_int(p, "status", wr_decompress(frame.data, frame.len, limit, &out));
  te_emit_bytes(p, "out", out.data, out.len);
  wr_buffer_free(&frame);
  wr_buffer_free(&out);
}
