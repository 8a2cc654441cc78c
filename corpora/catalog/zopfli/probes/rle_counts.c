#include "draw_counts.h"
#include "te_probe.h"

/* deflate.c exports this, but no header declares it. */
void OptimizeHuffmanForRle(int length, size_t *counts);

/* deflate.c: smoothing a histogram so that its code lengths form runs. */
void probe_rle_counts(te_probe *p) {
  size_t counts[ZOPFLI_NUM_LL];
  Alphabet alphabet = draw_data_alphabet(p);
  draw_counts(p, alphabet, counts);
  OptimizeHuffmanForRle(alphabet.size, counts);
  for (int i = 0; i < alphabet.size; i++) te_emit_int(p, "count", (int64_t)counts[i]);
}
