/* Draws that several probes share. */
#ifndef DRAWS_H
#define DRAWS_H

#include "te_probe.h"
#include "wringer.h"

/* Enough for more than one block of the largest size. */
#define MAX_DATA 70000

/* With a `slack` of 1, each number may lie one step outside what wr_compress accepts. */
static inline wr_options draw_options(te_probe *p, int slack) {
  wr_options o;
  o.level = (unsigned)te_draw_int(p, "level", 0, WR_MAX_LEVEL + slack);
  o.filter = (wr_filter_id)te_draw_int(p, "filter", 0, WR_FILTER_COUNT - 1);
  o.stride = (unsigned)te_draw_int(p, "stride", 1 - slack, WR_MAX_STRIDE + slack);
  o.window_bits = (unsigned)te_draw_int(p, "window_bits", WR_MIN_WINDOW_BITS - slack, WR_MAX_WINDOW_BITS + slack);
  o.block_bits = (unsigned)te_draw_int(p, "block_bits", WR_MIN_BLOCK_BITS - slack, WR_MAX_BLOCK_BITS + slack);
  o.checksums = te_draw_int(p, "checksums", 0, 1);
  return o;
}

static inline size_t draw_window(te_probe *p) {
  return (size_t)1 << te_draw_int(p, "window_bits", WR_MIN_WINDOW_BITS, WR_MAX_WINDOW_BITS);
}

/* Changes one byte of a buffer that is not empty. */
static inline void draw_flip(te_probe *p, wr_buffer *buffer) {
  size_t at = (size_t)te_draw_int(p, "flip_at", 0, (int64_t)buffer->len - 1);
  uint8_t bits = (uint8_t)te_draw_int(p, "flip_bits", 1, 255);
  buffer->data[at] ^= bits;
}

#endif
