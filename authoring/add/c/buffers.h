#ifndef PROBES_BUFFERS_H
#define PROBES_BUFFERS_H

#include <stdlib.h>
#include <string.h>

#include "te_probe.h"

/* A copy of `len` bytes, cut or filled with zeros to `size`. The caller frees it. */
static void *padded(const void *data, size_t len, size_t size) {
  return memcpy(calloc(size, 1), data, len < size ? len : size);
}

/* What comes before the first NUL, or all `size` bytes if there is none. */
static void emit_text(te_probe *p, const char *name, const void *text, size_t size) {
  const char *end = memchr(text, 0, size);
  te_emit_bytes(p, name, text, end ? (size_t)(end - (const char *)text) : size);
}

#endif
