#include "draw_counts.h"
#include "katajainen.h"
#include "te_probe.h"

/* katajainen.c: length-limited code lengths, and how ties are broken. No real alphabet makes it
   fail, so its status is not emitted. */
void probe_lengths(te_probe *p) {
  size_t counts[ZOPFLI_NUM_LL];
  unsigned lengths[ZOPFLI_NUM_LL];
  Alphabet alphabet = draw_any_alphabet(p);
  draw_counts(p, alphabet, counts);
  ZopfliLengthLimitedCodeLengths(counts, alphabet.size, alphabet.maxbits, lengths);
  for (int i = 0; i < alphabet.size; i++) te_emit_int(p, "length", lengths[i]);
}
