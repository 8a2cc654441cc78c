#ifndef PROBES_STREAMS_H
#define PROBES_STREAMS_H

#include <stdlib.h>
#include <string.h>

#include "bzlib.h"
#include "te_probe.h"

/* A little over one block of the smallest size. */
#define MAX_DATA 110000

/* The caller frees `data`. */
typedef struct { char *data; unsigned len; } Buffer;

static inline int rarely(te_probe *p, const char *name) { return te_draw_int(p, name, 0, 7) == 7; }

/* Each level allocates another 800 KB, and below 100 KB of input changes only the header. With a `slack`
   of 1, these may lie one step outside what is accepted. */
static inline int draw_level(te_probe *p, int slack) {
  return rarely(p, "any_level") ? (int)te_draw_int(p, "level", 1 - slack, 9 + slack) : 1;
}

static inline int draw_work_factor(te_probe *p, int slack) {
  return rarely(p, "any_work_factor") ? (int)te_draw_int(p, "work_factor", 0 - slack, 250 + slack) : 0;
}

/* What the manual says is always enough. */
static inline unsigned ample_room(size_t len) { return (unsigned)(len + len / 100 + 600); }

static inline Buffer compressed(te_bytes in, int level, int work_factor) {
  Buffer out = {malloc(ample_room(in.len)), ample_room(in.len)};
  BZ2_bzBuffToBuffCompress(out.data, &out.len, (char *)in.data, (unsigned)in.len, level, 0, work_factor);
  return out;
}

static inline void emit_decompressed(te_probe *p, const void *in, size_t len, unsigned room, int small) {
  char *out = malloc(room + 1);
  int status = BZ2_bzBuffToBuffDecompress(out, &room, (char *)in, (unsigned)len, small, 0);
  te_emit_int(p, "status", status);
  if (status == BZ_OK) te_emit_bytes(p, "out", out, room);
  free(out);
}

#endif
