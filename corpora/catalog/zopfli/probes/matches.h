#ifndef PROBES_MATCHES_H
#define PROBES_MATCHES_H

#include "lz77.h"
#include "te_probe.h"

/* Emits the longest match at `pos` and the nearest distance for each length up to it, and returns
   its length. Callers treat every length below the minimum alike, so those count as 0. */
static inline int emit_longest_match(te_probe *p, ZopfliBlockState *state, const ZopfliHash *hash,
                                     const uint8_t *data, size_t pos, size_t end) {
  unsigned short sublen[ZOPFLI_MAX_MATCH + 1], dist, length;
  ZopfliFindLongestMatch(state, hash, data, pos, end, ZOPFLI_MAX_MATCH, sublen, &dist, &length);
  if (length < ZOPFLI_MIN_MATCH) length = 0;
  te_emit_int(p, "length", length);
  if (length) te_emit_int(p, "dist", dist);
  for (int i = ZOPFLI_MIN_MATCH; i <= length; i++) te_emit_int(p, "sublen", sublen[i]);
  return length;
}

#endif
