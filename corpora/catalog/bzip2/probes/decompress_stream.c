#include "harm.h"

#define MAX_CALLS 16

/* A stream that may have come to harm, in pieces. The last call gets all that is left. What a call that
   fails has read and written is no result. */
void probe_decompress_stream(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  Buffer packed = draw_stream(p, in);
  bz_stream stream = {0};
  BZ2_bzDecompressInit(&stream, 0, (int)te_draw_int(p, "small", 0, 1));
  stream.next_in = packed.data;
  char *out = malloc(in.len + 300);

  int status = BZ_OK;
  for (int64_t left = te_draw_int(p, "calls", 1, MAX_CALLS); left > 0 && status == BZ_OK; left--) {
    unsigned rest = packed.len - stream.total_in_lo32, room = (unsigned)in.len + 300;
    stream.avail_in = left > 1 ? (unsigned)te_draw_int(p, "piece", 0, rest) : rest;
    if (left > 1) room = (unsigned)te_draw_int(p, "room", 0, (int64_t)in.len + 1);
    stream.next_out = out;
    stream.avail_out = room;
    status = BZ2_bzDecompress(&stream);
    te_emit_int(p, "status", status);
    if (status < 0) break;
    te_emit_bytes(p, "out", out, room - stream.avail_out);
    te_emit_int(p, "total_in", (int64_t)stream.total_in_hi32 << 32 | stream.total_in_lo32);
    te_emit_int(p, "total_out", (int64_t)stream.total_out_hi32 << 32 | stream.total_out_lo32);
  }
  if (status == BZ_STREAM_END) te_emit_int(p, "after_the_end", BZ2_bzDecompress(&stream));
  BZ2_bzDecompressEnd(&stream);
  free(out);
  free(packed.data);
}
