#include "draw_counts.h"
#include "te_probe.h"
#include "tree.h"

/* tree.c: the ideal cost of each symbol. It must be exact, as it breaks ties in squeeze.c. */
void probe_entropy(te_probe *p) {
  size_t counts[ZOPFLI_NUM_LL];
  double bits[ZOPFLI_NUM_LL];
  Alphabet alphabet = draw_data_alphabet(p);
  draw_counts(p, alphabet, counts);
  ZopfliCalculateEntropy(counts, alphabet.size, bits);
  for (int i = 0; i < alphabet.size; i++) te_emit_float(p, "bits", bits[i]);
}
