#include "blocksplitter.h"
#include "draw_block.h"
#include "options.h"
#include "te_probe.h"

/* blocksplitter.c: where a block is split, as positions in the input. */
void probe_split_bytes(te_probe *p) {
  Block in = draw_block(p, 40000);
  size_t max_blocks = (size_t)te_draw_int(p, "max_blocks", 0, 20);
  ZopfliOptions options = quick_options();
  size_t *points = NULL, count = 0;
  ZopfliBlockSplit(&options, in.data, in.start, in.end, max_blocks, &points, &count);
  te_emit_int(p, "points", (int64_t)count);
  for (size_t i = 0; i < count; i++) te_emit_int(p, "point", (int64_t)points[i]);
  free(points);
}
