#ifndef PROBES_UNPACKED_H
#define PROBES_UNPACKED_H

#include <errno.h>
#include <stdlib.h>

#include "lzf.h"
#include "te_probe.h"

enum { UNPACKED, NO_ROOM, CORRUPT };

static inline void emit_unpacked(te_probe *p, const uint8_t *in, size_t len, size_t room) {
  /* The C reads a first byte whether or not there is one. */
  if (len == 0) {
    te_skip(p);
    return;
  }
  uint8_t *out = malloc(room);
  errno = 0;
  unsigned size = lzf_decompress(in, (unsigned)len, out, (unsigned)room);
  te_emit_int(p, "status", errno == E2BIG ? NO_ROOM : errno == EINVAL ? CORRUPT : UNPACKED);
  te_emit_bytes(p, "out", out, size);
  free(out);
}

#endif
