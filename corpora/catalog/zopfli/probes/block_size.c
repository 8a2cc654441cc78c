#include "deflate.h"
#include "stores.h"
#include "te_probe.h"

/* deflate.c: the size in bits of a range of symbols as each type of block, and as the best. */
void probe_block_size(te_probe *p) {
  ZopfliLZ77Store store;
  draw_store(p, MAX_SYMBOLS, ZOPFLI_WINDOW_SIZE, &store);
  size_t start = (size_t)te_draw_int(p, "start", 0, store.size / 2);
  size_t end = store.size - (size_t)te_draw_int(p, "symbols_after", 0, store.size / 2);
  te_emit_float(p, "stored", ZopfliCalculateBlockSize(&store, start, end, 0));
  te_emit_float(p, "fixed", ZopfliCalculateBlockSize(&store, start, end, 1));
  te_emit_float(p, "dynamic", ZopfliCalculateBlockSize(&store, start, end, 2));
  te_emit_float(p, "best", ZopfliCalculateBlockSizeAutoType(&store, start, end));
  ZopfliCleanLZ77Store(&store);
}
