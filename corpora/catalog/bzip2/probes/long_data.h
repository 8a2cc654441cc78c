#ifndef PROBES_LONG_DATA_H
#define PROBES_LONG_DATA_H

#include "streams.h"

static inline uint32_t next_noise(uint32_t *state) {
  *state = *state * 1664525 + 1013904223;
  return *state >> 8;
}

/* Drawn bytes are seldom long enough for the main sort, or to fill a block. These are noise over an
   alphabet, which after a period repeats with a few changes. Where each letter is rarer than the one
   before, the Huffman codes grow too long. The caller frees them. */
static inline uint8_t *draw_long_data(te_probe *p, size_t len) {
  uint32_t state = (uint32_t)te_draw_int(p, "noise", 0, UINT32_MAX);
  uint32_t alphabet = (uint32_t)te_draw_int(p, "alphabet", 2, 256);
  int is_skewed = te_draw_int(p, "skewed", 0, 2) == 2;
  size_t period = te_draw_int(p, "repeats", 0, 1) ? (size_t)te_draw_int(p, "period", 1, (int64_t)len) : len;
  uint32_t change_one_in = (uint32_t)te_draw_int(p, "change_one_in", 1, 4096);
  uint8_t *data = malloc(len);
  for (size_t i = 0; i < len; i++) {
    uint32_t letter = is_skewed ? 0 : next_noise(&state) >> 12;
    while (is_skewed && next_noise(&state) % 100 < 55) letter++;
    int is_new = i < period || next_noise(&state) % change_one_in == 0;
    data[i] = is_new ? (uint8_t)(letter % alphabet) : data[i - period];
  }
  return data;
}

#endif
