#include "hash.h"
#include "te_probe.h"

/* hash.c: what the match finder learns at each position. That is how far back each chain leads
   (0 for nowhere) and how often the byte repeats, which is capped at 65535. */
void probe_hash_chains(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 70000);
  if (in.len == 0) { /* Callers never hash an empty block. */
    te_skip(p);
    return;
  }
  size_t start = (size_t)te_draw_int(p, "start", 0, in.len / 16);
  ZopfliHash hash;
  ZopfliAllocHash(ZOPFLI_WINDOW_SIZE, &hash);
  ZopfliResetHash(ZOPFLI_WINDOW_SIZE, &hash);
  ZopfliWarmupHash(in.data, start, in.len, &hash);
  for (size_t pos = start; pos < in.len; pos++) {
    size_t slot = pos & ZOPFLI_WINDOW_MASK;
    ZopfliUpdateHash(in.data, pos, in.len, &hash);
    te_emit_int(p, "first_chain_dist", (slot - hash.prev[slot]) & ZOPFLI_WINDOW_MASK);
    te_emit_int(p, "second_chain_dist", (slot - hash.prev2[slot]) & ZOPFLI_WINDOW_MASK);
    te_emit_int(p, "repeats", hash.same[slot]);
  }
  ZopfliCleanHash(&hash);
}
