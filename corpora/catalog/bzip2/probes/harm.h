#ifndef PROBES_HARM_H
#define PROBES_HARM_H

#include "streams.h"

enum { RAW, INTACT, TRUNCATE, TRAILER, RANDOMISED, FLIP, FLIP_TWICE };

static inline void draw_flip(te_probe *p, Buffer *stream) {
  int64_t bit = te_draw_int(p, "flip", 0, 8 * (int64_t)stream->len - 1);
  stream->data[bit / 8] ^= (char)(1 << bit % 8);
}

/* Noise never passes the magic numbers, so most of these are `in` compressed, and then harmed. */
static inline Buffer draw_stream(te_probe *p, te_bytes in) {
  int64_t harm = te_draw_int(p, "harm", RAW, FLIP_TWICE);
  if (harm == RAW) {
    Buffer raw = {memcpy(malloc(in.len + 1), in.data, in.len), (unsigned)in.len};
    return raw;
  }
  Buffer stream = compressed(in, draw_level(p, 0), 0);
  if (harm == TRUNCATE) stream.len = (unsigned)te_draw_int(p, "keep", 0, stream.len);
  if (harm == TRAILER) {
    te_bytes trailer = te_draw_bytes(p, "trailer", 16);
    stream.data = realloc(stream.data, stream.len + trailer.len);
    memcpy(stream.data + stream.len, trailer.data, trailer.len);
    stream.len += (unsigned)trailer.len;
  }
  /* The first block's flag, which only the compressor of version 0.9.0 set. */
  if (harm == RANDOMISED && in.len > 0) stream.data[14] |= (char)0x80;
  if (harm >= FLIP) draw_flip(p, &stream);
  if (harm == FLIP_TWICE) draw_flip(p, &stream);
  return stream;
}

#endif
