#include "draw_block.h"
#include "options.h"
#include "squeeze.h"
#include "stores.h"
#include "te_probe.h"

/* squeeze.c: the cheapest parse under the fixed tree. */
void probe_squeeze_fixed(te_probe *p) {
  Block in = draw_block(p, 80000);
  ZopfliOptions options = quick_options();
  ZopfliBlockState state;
  ZopfliLZ77Store store;
  ZopfliInitBlockState(&options, in.start, in.end, 1, &state);
  ZopfliInitLZ77Store(in.data, &store);
  ZopfliLZ77OptimalFixed(&state, in.data, in.start, in.end, &store);
  emit_store(p, &store);
  ZopfliCleanLZ77Store(&store);
  ZopfliCleanBlockState(&state);
}
