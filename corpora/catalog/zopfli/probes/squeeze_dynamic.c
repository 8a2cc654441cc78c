#include "draw_block.h"
#include "options.h"
#include "squeeze.h"
#include "stores.h"
#include "te_probe.h"

/* squeeze.c: the best parse after iterating on the statistics, and on randomised ones. */
void probe_squeeze_dynamic(te_probe *p) {
  Block in = draw_block(p, 40000);
  ZopfliOptions options = quick_options();
  if (draw_thorough(p, in.end)) options.numiterations = draw_iterations(p, in.end);
  ZopfliBlockState state;
  ZopfliLZ77Store store;
  ZopfliInitBlockState(&options, in.start, in.end, 1, &state);
  ZopfliInitLZ77Store(in.data, &store);
  ZopfliLZ77Optimal(&state, in.data, in.start, in.end, options.numiterations, &store);
  emit_store(p, &store);
  ZopfliCleanLZ77Store(&store);
  ZopfliCleanBlockState(&state);
}
