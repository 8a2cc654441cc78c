#include "code_lengths.h"

/* huffman.c: the codes for given lengths, and the tables that decode them. */
void probe_code_tables(te_probe *p) {
  UChar lengths[BZ_MAX_ALPHA_SIZE];
  int size = draw_code_lengths(p, lengths), shortest = lengths[0], longest = lengths[0];
  for (int i = 0; i < size; i++) {
    if (lengths[i] < shortest) shortest = lengths[i];
    if (lengths[i] > longest) longest = lengths[i];
  }
  Int32 codes[BZ_MAX_ALPHA_SIZE], limits[BZ_MAX_ALPHA_SIZE], bases[BZ_MAX_ALPHA_SIZE], symbols[BZ_MAX_ALPHA_SIZE];
  BZ2_hbAssignCodes(codes, lengths, shortest, longest, size);
  BZ2_hbCreateDecodeTables(limits, bases, symbols, lengths, shortest, longest, size);
  for (int i = 0; i < size; i++) {
    te_emit_int(p, "code", codes[i]);
    te_emit_int(p, "symbol", symbols[i]);
  }
  for (int length = shortest; length <= longest; length++) {
    te_emit_int(p, "limit", limits[length]);
    te_emit_int(p, "base", bases[length]);
  }
}
