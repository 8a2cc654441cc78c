#include "cache.h"
#include "te_probe.h"

#define POSITIONS 3

/* Draws a table as the match finder makes it, where a longer match is never nearer, and returns
   its longest length. With no steps there is no match. */
static size_t draw_sublen(te_probe *p, unsigned short *sublen) {
  int64_t length = ZOPFLI_MIN_MATCH - 1, dist = 0;
  int64_t steps = te_draw_int(p, "steps", 0, 12);
  for (; steps > 0; steps--) {
    /* Both bounds leave room for the steps to come. */
    int64_t up_to = te_draw_int(p, "up_to", length + 1, ZOPFLI_MAX_MATCH + 1 - steps);
    dist = te_draw_int(p, "dist", dist + 1, ZOPFLI_WINDOW_SIZE - steps);
    while (length < up_to) sublen[++length] = (unsigned short)dist;
  }
  return (size_t)length;
}

/* cache.c: how much of each table the cache keeps, and that a table kept whole comes back. */
void probe_sublen_cache(te_probe *p) {
  size_t lengths[POSITIONS];
  ZopfliLongestMatchCache cache;
  ZopfliInitCache(POSITIONS, &cache);
  for (size_t pos = 0; pos < POSITIONS; pos++) {
    unsigned short sublen[ZOPFLI_MAX_MATCH + 1];
    lengths[pos] = draw_sublen(p, sublen);
    ZopfliSublenToCache(sublen, pos, lengths[pos], &cache);
  }
  for (size_t pos = 0; pos < POSITIONS; pos++) {
    unsigned short sublen[ZOPFLI_MAX_MATCH + 1];
    size_t kept = ZopfliMaxCachedSublen(&cache, pos, lengths[pos]);
    te_emit_int(p, "kept", (int64_t)kept);
    if (kept < lengths[pos]) continue;
    ZopfliCacheToSublen(&cache, pos, kept, sublen);
    for (size_t i = ZOPFLI_MIN_MATCH; i <= kept; i++) te_emit_int(p, "sublen", sublen[i]);
  }
  ZopfliCleanCache(&cache);
}
