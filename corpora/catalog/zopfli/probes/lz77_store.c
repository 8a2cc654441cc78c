#include "lz77.h"
#include "stores.h"
#include "te_probe.h"

/* lz77.c: a store after appending and copying, and the byte span and histograms of a range. */
void probe_lz77_store(te_probe *p) {
  ZopfliLZ77Store head, tail, store;
  size_t pos = draw_store(p, MAX_SYMBOLS / 2, ZOPFLI_WINDOW_SIZE, &head);
  draw_store(p, MAX_SYMBOLS / 2, pos, &tail);
  ZopfliAppendLZ77Store(&tail, &head);
  ZopfliInitLZ77Store(NULL, &store);
  ZopfliCopyLZ77Store(&head, &store);
  emit_store(p, &store);

  size_t start = (size_t)te_draw_int(p, "start", 0, store.size);
  size_t end = (size_t)te_draw_int(p, "end", start, store.size);
  size_t literals[ZOPFLI_NUM_LL], dists[ZOPFLI_NUM_D];
  te_emit_int(p, "bytes", (int64_t)ZopfliLZ77GetByteRange(&store, start, end));
  ZopfliLZ77GetHistogram(&store, start, end, literals, dists);
  for (int i = 0; i < ZOPFLI_NUM_LL; i++) te_emit_int(p, "litlen_count", (int64_t)literals[i]);
  for (int i = 0; i < ZOPFLI_NUM_D; i++) te_emit_int(p, "dist_count", (int64_t)dists[i]);

  ZopfliCleanLZ77Store(&head);
  ZopfliCleanLZ77Store(&tail);
  ZopfliCleanLZ77Store(&store);
}
