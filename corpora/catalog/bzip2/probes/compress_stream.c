#include "streams.h"

/* One call, with all the input that is on offer and not yet taken. */
static int emit_call(te_probe *p, bz_stream *stream, int action, unsigned room) {
  char *out = malloc(room);
  stream->next_out = out;
  stream->avail_out = room;
  int status = BZ2_bzCompress(stream, action);
  te_emit_int(p, "status", status);
  te_emit_bytes(p, "out", out, room - stream->avail_out);
  te_emit_int(p, "total_in", (int64_t)stream->total_in_hi32 << 32 | stream->total_in_lo32);
  te_emit_int(p, "total_out", (int64_t)stream->total_out_hi32 << 32 | stream->total_out_lo32);
  free(out);
  return status;
}

/* Calls with little room, some of which break the protocol, and then whatever ends the stream. */
void probe_compress_stream(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  int level = draw_level(p, 1), work_factor = draw_work_factor(p, 1);
  bz_stream stream = {0};
  int status = BZ2_bzCompressInit(&stream, level, 0, work_factor);
  te_emit_int(p, "init", status);
  if (status != BZ_OK) return;

  stream.next_in = (char *)in.data;
  int64_t withheld = (int64_t)in.len;
  int action = BZ_RUN;
  for (int64_t left = te_draw_int(p, "calls", 0, 7); left > 0; left--) {
    /* A flush or a finish that is under way must be repeated, with no new input. */
    int is_bound = status == BZ_FLUSH_OK || status == BZ_FINISH_OK;
    int was = action;
    unsigned more = 0;
    if (!is_bound || rarely(p, "breaks_protocol")) {
      action = te_draw_int(p, "runs", 0, 1) ? BZ_RUN : (int)te_draw_int(p, "action", BZ_FLUSH, BZ_FINISH);
      more = (unsigned)te_draw_int(p, "more", 0, withheld);
    }
    stream.avail_in += more;
    int answer = emit_call(p, &stream, action, (unsigned)te_draw_int(p, "room", 0, 100));
    if (answer == BZ_SEQUENCE_ERROR && is_bound && (action != was || more > 0)) {
      stream.avail_in -= more;
      action = was;
    } else {
      withheld -= more;
      status = answer;
    }
  }

  /* Each flush has a block's overhead. */
  unsigned room = ample_room(in.len) + 1000;
  if (status == BZ_FLUSH_OK) emit_call(p, &stream, BZ_FLUSH, room);
  if (action != BZ_FINISH) stream.avail_in += (unsigned)withheld;
  emit_call(p, &stream, BZ_FINISH, room);
  BZ2_bzCompressEnd(&stream);
}
