#ifndef PROBES_CODE_LENGTHS_H
#define PROBES_CODE_LENGTHS_H

#include "bzlib_private.h"
#include "te_probe.h"

/* Lengths as the compressor makes them, from counts that a block could have. Returns how many. */
static inline int draw_code_lengths(te_probe *p, UChar lengths[BZ_MAX_ALPHA_SIZE]) {
  Int32 counts[BZ_MAX_ALPHA_SIZE], left = 900000;
  int size = (int)te_draw_int(p, "symbols", 3, te_draw_int(p, "many", 0, 3) == 3 ? BZ_MAX_ALPHA_SIZE : 30);
  for (int i = 0; i < size; i++) {
    counts[i] = (Int32)te_draw_int(p, "count", 0, left / 2);
    left -= counts[i];
  }
  BZ2_hbMakeCodeLengths(lengths, counts, size, 17);
  return size;
}

#endif
