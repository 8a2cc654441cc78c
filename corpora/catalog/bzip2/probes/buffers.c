#include "harm.h"

/* Both ways in one call, into buffers that may be too small. */
void probe_buffers(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  if (te_draw_int(p, "decompress", 0, 1)) {
    Buffer stream = draw_stream(p, in);
    unsigned room = (unsigned)te_draw_int(p, "room", rarely(p, "tight") ? 0 : (int64_t)in.len, (int64_t)in.len + 300);
    emit_decompressed(p, stream.data, stream.len, room, (int)te_draw_int(p, "small", 0, 1));
    free(stream.data);
    return;
  }
  int level = draw_level(p, 1), work_factor = draw_work_factor(p, 1);
  unsigned room = rarely(p, "tight") ? (unsigned)te_draw_int(p, "room", 0, (int64_t)in.len + 60) : ample_room(in.len);
  char *out = malloc(room + 1);
  int status = BZ2_bzBuffToBuffCompress(out, &room, (char *)in.data, (unsigned)in.len, level, 0, work_factor);
  te_emit_int(p, "status", status);
  if (status == BZ_OK) te_emit_bytes(p, "out", out, room);
  free(out);
  te_emit_bytes(p, "version", BZ2_bzlibVersion(), strlen(BZ2_bzlibVersion()));
}
