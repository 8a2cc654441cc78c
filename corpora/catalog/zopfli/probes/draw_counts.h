#ifndef PROBES_DRAW_COUNTS_H
#define PROBES_DRAW_COUNTS_H

#include "te_probe.h"
#include "util.h"

/* One of the alphabets that Zopfli builds codes for. `total` is the most that its counts add up
   to in one block, which keeps them far below 2^22, where the sort in katajainen.c goes wrong. */
typedef struct {
  int size;
  int maxbits;
  int64_t total;
} Alphabet;

static const Alphabet DISTANCES = {ZOPFLI_NUM_D, 15, ZOPFLI_MASTER_BLOCK_SIZE / ZOPFLI_MIN_MATCH};
static const Alphabet LITERALS = {ZOPFLI_NUM_LL, 15, ZOPFLI_MASTER_BLOCK_SIZE};
static const Alphabet CODE_LENGTHS = {19, 7, 286 + 30};

/* Distances or literals: the alphabets of a block's data. */
static inline Alphabet draw_data_alphabet(te_probe *p) {
  return te_draw_int(p, "literals", 0, 1) ? LITERALS : DISTANCES;
}

static inline Alphabet draw_any_alphabet(te_probe *p) {
  return te_draw_int(p, "code_lengths", 0, 1) ? CODE_LENGTHS : draw_data_alphabet(p);
}

/* Fills `counts` in runs of equal values, so that ties and gaps are common. */
static inline void draw_counts(te_probe *p, Alphabet alphabet, size_t *counts) {
  int64_t longest = te_draw_int(p, "longest_run", 1, alphabet.size / 4);
  int64_t left = te_draw_int(p, "total", 0, alphabet.total);
  for (int i = 0; i < alphabet.size;) {
    int64_t run = te_draw_int(p, "run", 1, longest);
    /* Taking at most half of what is left gives the steep counts that need `maxbits`. */
    int64_t count = te_draw_int(p, "count", 0, (left + 1) / 2 / run);
    left -= count * run;
    for (; run > 0 && i < alphabet.size; run--) counts[i++] = (size_t)count;
  }
}

#endif
