#include "blocks.h"

enum { NO_DICTIONARY, LOADED, ATTACHED };

#define MAX_BLOCKS 5

/* Compresses `in` as linked blocks, and decodes each in turn.

   A block either follows the one before it in memory, or lies apart from it. The C tells which from the
   addresses, and compresses differently; a translation may simply be told. */
static void emit_stream(te_probe *p, LZ4_stream_t *stream, te_bytes in) {
  /* The decoder's memory is laid out as the compressor's. */
  char *plain = calloc(in.len + MAX_BLOCKS + 1, 1), *decoded = calloc(in.len + MAX_BLOCKS + 1, 1);
  char *saved = malloc(in.len + 1);
  LZ4_stream_t dictionary;
  LZ4_streamDecode_t *decoder = LZ4_createStreamDecode();
  int is_unchecked = rarely(p, "unchecked");

  int64_t kind = te_draw_int(p, "dictionary_kind", NO_DICTIONARY, ATTACHED);
  int taken = kind == NO_DICTIONARY ? 0 : (int)te_draw_int(p, "dictionary", 0, (int64_t)in.len);
  memcpy(plain, in.data, (size_t)taken);
  memcpy(decoded, in.data, (size_t)taken);
  LZ4_setStreamDecode(decoder, decoded, taken);
  if (kind == LOADED) te_emit_int(p, "loaded", LZ4_loadDict(stream, plain, taken));
  if (kind == ATTACHED) {
    LZ4_initStream(&dictionary, sizeof dictionary);
    LZ4_loadDict(&dictionary, plain, taken);
    LZ4_attach_dictionary(stream, &dictionary);
  }

  int at = taken;
  for (int64_t left = te_draw_int(p, "blocks", 1, MAX_BLOCKS); left > 0; left--) {
    int rest = (int)in.len - taken, len = left > 1 ? (int)te_draw_int(p, "len", 0, rest) : rest;
    /* An empty block that lay apart would make the unchecked decoder forget its dictionary. */
    if (len > 0 || !is_unchecked) at += (int)te_draw_int(p, "apart", 0, 1);
    memcpy(plain + at, in.data + taken, (size_t)len);
    int room = rarely(p, "may_be_tight") ? draw_room(p, len) : LZ4_compressBound(len);
    char *block = malloc((size_t)room);
    int size = LZ4_compress_fast_continue(stream, plain + at, block, len, room, draw_acceleration(p));
    emit_output(p, "block", block, size);
    int result = size == 0      ? -1
                 : is_unchecked ? LZ4_decompress_fast_continue(decoder, block, decoded + at, len)
                                : LZ4_decompress_safe_continue(decoder, block, decoded + at, size, len);
    free(block);
    te_emit_int(p, "decoded", result < 0 ? -1 : result);
    if (result < 0) break;
    te_emit_bytes(p, "out", decoded + at, (size_t)len);
    at += len;
    taken += len;

    /* The next block then lies apart from its history. */
    if (rarely(p, "saves")) {
      int most = (int)te_draw_int(p, "save", 0, (int64_t)in.len);
      emit_output(p, "saved", saved, LZ4_saveDict(stream, saved, most));
    }
  }
  LZ4_freeStreamDecode(decoder);
  free(plain);
  free(decoded);
  free(saved);
}

/* One stream, and perhaps a second from the same state. */
void probe_stream(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  LZ4_stream_t *stream = LZ4_createStream();
  emit_stream(p, stream, in);
  if (te_draw_int(p, "again", 0, 3) == 3) {
    LZ4_resetStream_fast(stream);
    emit_stream(p, stream, in);
  }
  LZ4_freeStream(stream);
}
