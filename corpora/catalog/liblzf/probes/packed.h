#ifndef PROBES_PACKED_H
#define PROBES_PACKED_H

#include <stdlib.h>
#include <string.h>

#include "lzf.h"
#include "te_probe.h"

/* Beyond twice the farthest match, and beyond 16 bits. */
#define MAX_DATA 70000

/* `len` is 0 where compressing failed. The caller frees `data`. */
typedef struct { uint8_t *data; size_t len; } Packed;

static inline size_t ample_room(size_t len) { return len + len / 16 + 16; }

static inline Packed pack(te_bytes in, size_t room) {
  /* Given one byte, the C reads a second and ignores it. */
  uint8_t *padded = calloc(in.len + 1, 1);
  memcpy(padded, in.data, in.len);
  Packed out = {malloc(room), 0};
  out.len = lzf_compress(padded, (unsigned)in.len, out.data, (unsigned)room);
  free(padded);
  return out;
}

#endif
