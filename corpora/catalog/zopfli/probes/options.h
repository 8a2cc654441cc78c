#ifndef PROBES_OPTIONS_H
#define PROBES_OPTIONS_H

#include "te_probe.h"
#include "zopfli.h"

/* The least work that still compresses. */
static inline ZopfliOptions quick_options(void) {
  ZopfliOptions options;
  ZopfliInitOptions(&options);
  options.numiterations = 1;
  options.blocksplitting = 0;
  return options;
}

/* Time grows with length times iterations. squeeze.c first randomises after the seventh. */
static inline int draw_iterations(te_probe *p, size_t len) {
  return (int)te_draw_int(p, "iterations", 1, len > 70000 ? 3 : len > 8192 ? 10 : 20);
}

/* Tiny inputs are nearly all of a run, and each pass over one clears a megabyte of hash tables. So
   only a few get costly options, picked by a value that int draws do not favour. */
static inline int draw_thorough(te_probe *p, size_t len) {
  return len > 64 || te_draw_int(p, "thorough_if_11", 0, 15) == 11;
}

static inline ZopfliOptions draw_options(te_probe *p, size_t len) {
  ZopfliOptions options = quick_options();
  if (draw_thorough(p, len)) {
    options.numiterations = draw_iterations(p, len);
    options.blocksplitting = (int)te_draw_int(p, "block_splitting", 0, 1);
    options.blocksplittingmax = (int)te_draw_int(p, "max_blocks", 0, 20);
  }
  return options;
}

static inline void emit_default_options(te_probe *p) {
  ZopfliOptions options;
  ZopfliInitOptions(&options);
  te_emit_int(p, "default_iterations", options.numiterations);
  te_emit_int(p, "default_block_splitting", options.blocksplitting);
  te_emit_int(p, "default_max_blocks", options.blocksplittingmax);
}

#endif
