#include "lz77.h"
#include "matches.h"
#include "options.h"
#include "te_probe.h"

/* lz77.c: the longest match at every position, without the cache. */
void probe_longest_match(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 40000);
  if (in.len == 0) { /* Callers never search an empty block. */
    te_skip(p);
    return;
  }
  ZopfliOptions options = quick_options();
  ZopfliBlockState state;
  ZopfliHash hash;
  ZopfliInitBlockState(&options, 0, in.len, 0, &state);
  ZopfliAllocHash(ZOPFLI_WINDOW_SIZE, &hash);
  ZopfliResetHash(ZOPFLI_WINDOW_SIZE, &hash);
  ZopfliWarmupHash(in.data, 0, in.len, &hash);
  for (size_t pos = 0; pos < in.len; pos++) {
    ZopfliUpdateHash(in.data, pos, in.len, &hash);
    emit_longest_match(p, &state, &hash, in.data, pos, in.len);
  }
  ZopfliCleanHash(&hash);
  ZopfliCleanBlockState(&state);
}
