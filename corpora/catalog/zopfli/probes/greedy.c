#include "draw_block.h"
#include "lz77.h"
#include "options.h"
#include "stores.h"
#include "te_probe.h"

/* lz77.c: the greedy parse with lazy matching. The block can start more than a window in. */
void probe_greedy(te_probe *p) {
  Block in = draw_block(p, 80000);
  ZopfliOptions options = quick_options();
  ZopfliBlockState state;
  ZopfliLZ77Store store;
  ZopfliHash hash;
  ZopfliInitBlockState(&options, in.start, in.end, 0, &state);
  ZopfliInitLZ77Store(in.data, &store);
  ZopfliAllocHash(ZOPFLI_WINDOW_SIZE, &hash);
  ZopfliLZ77Greedy(&state, in.data, in.start, in.end, &store, &hash);
  emit_store(p, &store);
  ZopfliCleanHash(&hash);
  ZopfliCleanLZ77Store(&store);
  ZopfliCleanBlockState(&state);
}
