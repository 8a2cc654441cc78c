#include "code_lengths.h"

/* huffman.c: code lengths, how ties are broken, and how a tree that is too deep is flattened. */
void probe_code_lengths(te_probe *p) {
  UChar lengths[BZ_MAX_ALPHA_SIZE];
  int size = draw_code_lengths(p, lengths);
  te_emit_bytes(p, "lengths", lengths, (size_t)size);
}
