#ifndef PROBES_BLOCKS_H
#define PROBES_BLOCKS_H

#include <stdlib.h>
#include <string.h>

#define LZ4_STATIC_LINKING_ONLY
#define LZ4_DISABLE_DEPRECATE_WARNINGS
#include "lz4.h"
#include "te_probe.h"

/* Above 64 KB the compressor has another table, and matches can be out of reach. */
#define MAX_DATA 140000

static inline int rarely(te_probe *p, const char *name) { return te_draw_int(p, name, 0, 7) == 7; }

/* Mostly low, since a high one finds no match. Both ends are clamped. */
static inline int draw_acceleration(te_probe *p) {
  return (int)te_draw_int(p, "acceleration", -1, rarely(p, "fast") ? 70000 : 3);
}

/* Half the time enough for any `len` bytes. */
static inline int draw_room(te_probe *p, int len) {
  int bound = LZ4_compressBound(len);
  return te_draw_int(p, "tight", 0, 1) ? (int)te_draw_int(p, "room", 0, bound) : bound;
}

/* A failure is any negative number from a decoder, and shows as -1. What it wrote then is no result. */
static inline void emit_output(te_probe *p, const char *name, const char *out, int size) {
  te_emit_int(p, "size", size < 0 ? -1 : size);
  if (size > 0) te_emit_bytes(p, name, out, (size_t)size);
}

#endif
