#include "blocksplitter.h"
#include "options.h"
#include "stores.h"
#include "te_probe.h"

/* blocksplitter.c: where a store is split, as indices of symbols. */
void probe_split_symbols(te_probe *p) {
  ZopfliLZ77Store store;
  draw_store(p, MAX_SYMBOLS, ZOPFLI_WINDOW_SIZE, &store);
  size_t max_blocks = (size_t)te_draw_int(p, "max_blocks", 0, 20);
  ZopfliOptions options = quick_options();
  size_t *points = NULL, count = 0;
  ZopfliBlockSplitLZ77(&options, &store, max_blocks, &points, &count);
  te_emit_int(p, "points", (int64_t)count);
  for (size_t i = 0; i < count; i++) te_emit_int(p, "point", (int64_t)points[i]);
  free(points);
  ZopfliCleanLZ77Store(&store);
}
