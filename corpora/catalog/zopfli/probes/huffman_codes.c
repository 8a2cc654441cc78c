#include "draw_counts.h"
#include "te_probe.h"
#include "tree.h"

/* tree.c: the canonical code of each symbol that has one. */
void probe_huffman_codes(te_probe *p) {
  size_t counts[ZOPFLI_NUM_LL];
  unsigned lengths[ZOPFLI_NUM_LL], codes[ZOPFLI_NUM_LL];
  Alphabet alphabet = draw_any_alphabet(p);
  draw_counts(p, alphabet, counts);
  ZopfliCalculateBitLengths(counts, alphabet.size, alphabet.maxbits, lengths);
  ZopfliLengthsToSymbols(lengths, alphabet.size, alphabet.maxbits, codes);
  for (int i = 0; i < alphabet.size; i++) {
    te_emit_int(p, "length", lengths[i]);
    if (lengths[i]) te_emit_int(p, "code", codes[i]);
  }
}
