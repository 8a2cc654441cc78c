#include "draw_block.h"
#include "lz77.h"
#include "matches.h"
#include "options.h"
#include "te_probe.h"

/* lz77.c: matches through the cache. The first pass fills it and the second reads it. Both also ask
   for a match of limited length, as squeeze.c does when it follows a path. */
void probe_cached_match(te_probe *p) {
  Block in = draw_block(p, 8192);
  if (in.end == 0) { /* Callers never search an empty block. */
    te_skip(p);
    return;
  }
  int limit = (int)te_draw_int(p, "limit", ZOPFLI_MIN_MATCH, ZOPFLI_MAX_MATCH);
  ZopfliOptions options = quick_options();
  ZopfliBlockState state;
  ZopfliHash hash;
  ZopfliInitBlockState(&options, in.start, in.end, 1, &state);
  ZopfliAllocHash(ZOPFLI_WINDOW_SIZE, &hash);
  for (int pass = 0; pass < 2; pass++) {
    ZopfliResetHash(ZOPFLI_WINDOW_SIZE, &hash);
    ZopfliWarmupHash(in.data, 0, in.end, &hash);
    for (size_t pos = 0; pos < in.end; pos++) {
      ZopfliUpdateHash(in.data, pos, in.end, &hash);
      if (pos < in.start) continue;
      int longest = emit_longest_match(p, &state, &hash, in.data, pos, in.end);
      if (longest == 0) continue;
      unsigned short dist, length;
      ZopfliFindLongestMatch(&state, &hash, in.data, pos, in.end, limit < longest ? limit : longest,
                             NULL, &dist, &length);
      te_emit_int(p, "limited_length", length);
      te_emit_int(p, "limited_dist", dist);
    }
  }
  ZopfliCleanHash(&hash);
  ZopfliCleanBlockState(&state);
}
