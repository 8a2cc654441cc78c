#ifndef PROBES_DEFLATE_PART_H
#define PROBES_DEFLATE_PART_H

#include "deflate.h"
#include "draw_block.h"
#include "options.h"
#include "te_probe.h"

/* Draws a block and emits what ZopfliDeflatePart writes for it, without block splitting. */
static inline void emit_deflate_part(te_probe *p, int btype, size_t max) {
  Block in = draw_block(p, max);
  int final = (int)te_draw_int(p, "final", 0, 1);
  ZopfliOptions options = quick_options();
  unsigned char *out = NULL, bit = 0;
  size_t size = 0;
  ZopfliDeflatePart(&options, btype, final, in.data, in.start, in.end, &bit, &out, &size);
  te_emit_bytes(p, "out", out, size);
  te_emit_int(p, "next_bit", bit);
  free(out);
}

#endif
