#ifndef PROBES_DRAW_BLOCK_H
#define PROBES_DRAW_BLOCK_H

#include "te_probe.h"

/* The bytes from `start` to `end` are the block, and those before it are its dictionary. */
typedef struct {
  const uint8_t *data;
  size_t start;
  size_t end;
} Block;

/* The block is a good share of the input, since long inputs are too rare to waste. */
static inline Block draw_block(te_probe *p, size_t max) {
  te_bytes in = te_draw_bytes(p, "in", max);
  size_t start = (size_t)te_draw_int(p, "start", 0, in.len / 2);
  size_t after = (size_t)te_draw_int(p, "bytes_after", 0, in.len / 8);
  return (Block){in.data, start, in.len - after};
}

#endif
