#ifndef PROBES_DECODING_H
#define PROBES_DECODING_H

#include "blocks.h"

/* A block to decode, and where to. `out` follows a copy of the dictionary, so `dictionary` is either that
   copy or one that lies elsewhere. A block that the compressor made gives the same bytes with both.
   The C tells which from the addresses; a translation may simply be told. */
typedef struct {
  char *memory, *out, *block;
  const char *dictionary;
  int dictionary_len, block_len, original_len;
} Decoding;

/* `out` has this much room beyond the original's length. */
#define SPARE 300

/* The start of `in` may be a dictionary, and the rest is compressed with its help. */
static inline Decoding draw_decoding(te_probe *p, te_bytes in) {
  Decoding d;
  d.dictionary = (const char *)in.data;
  d.dictionary_len = te_draw_int(p, "has_dictionary", 0, 1) ? (int)te_draw_int(p, "dictionary", 0, (int64_t)in.len) : 0;
  d.original_len = (int)in.len - d.dictionary_len;
  int bound = LZ4_compressBound(d.original_len);
  d.block = malloc((size_t)bound);
  LZ4_stream_t stream;
  LZ4_initStream(&stream, sizeof stream);
  LZ4_loadDict(&stream, d.dictionary, d.dictionary_len);
  d.block_len = LZ4_compress_fast_continue(&stream, d.dictionary + d.dictionary_len, d.block, d.original_len, bound, 1);

  /* The first byte keeps `out` from ever following the other dictionary. */
  d.memory = calloc(1 + in.len + SPARE, 1);
  memcpy(d.memory + 1, in.data, (size_t)d.dictionary_len);
  d.out = d.memory + 1 + d.dictionary_len;
  if (te_draw_int(p, "follows_dictionary", 0, 1)) d.dictionary = d.memory + 1;
  return d;
}

static inline void free_decoding(Decoding *d) {
  free(d->memory);
  free(d->block);
}

#endif
