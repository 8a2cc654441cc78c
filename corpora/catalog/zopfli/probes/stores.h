#ifndef PROBES_STORES_H
#define PROBES_STORES_H

#include "lz77.h"
#include "te_probe.h"

/* Past the 1024 symbols at which the block splitter changes its search, yet within one master
   block even when every symbol is a longest match. */
#define MAX_SYMBOLS 3800

/* Fills a new store with symbols from position `pos` on, and returns where they end. They describe
   no data, so that these probes need no match finder. Each drawn byte is a literal, or from
   `matches_from` upwards stands for a match. */
static inline size_t draw_store(te_probe *p, size_t max, size_t pos, ZopfliLZ77Store *store) {
  te_bytes symbols = te_draw_bytes(p, "symbols", max);
  int64_t matches_from = te_draw_int(p, "matches_from", 0, 256);
  int64_t longest = te_draw_int(p, "longest", ZOPFLI_MIN_MATCH, ZOPFLI_MAX_MATCH);
  int64_t farthest = te_draw_int(p, "farthest", 1, ZOPFLI_WINDOW_SIZE - 1);
  ZopfliInitLZ77Store(NULL, store);
  for (size_t i = 0; i < symbols.len; i++) {
    if (symbols.data[i] < matches_from) {
      ZopfliStoreLitLenDist(symbols.data[i], 0, pos, store);
      pos += 1;
    } else {
      unsigned short length = (unsigned short)te_draw_int(p, "length", ZOPFLI_MIN_MATCH, longest);
      unsigned short dist = (unsigned short)te_draw_int(p, "dist", 1, farthest);
      ZopfliStoreLitLenDist(length, dist, pos, store);
      pos += length;
    }
  }
  return pos;
}

/* A literal has distance 0. */
static inline void emit_store(te_probe *p, const ZopfliLZ77Store *store) {
  te_emit_int(p, "symbols", (int64_t)store->size);
  for (size_t i = 0; i < store->size; i++) {
    te_emit_int(p, "pos", (int64_t)store->pos[i]);
    te_emit_int(p, "literal_or_length", store->litlens[i]);
    te_emit_int(p, "dist", store->dists[i]);
  }
}

#endif
