#include "blocks.h"

/* One block, and then whether a buffer of about its size, or a smaller one, will do. */
void probe_compress(te_probe *p) {
  te_bytes bytes = te_draw_bytes(p, "in", MAX_DATA);
  const char *in = (const char *)bytes.data;
  int len = (int)bytes.len, bound = LZ4_compressBound(len), acceleration = draw_acceleration(p);
  char *out = malloc((size_t)bound);
  int size = LZ4_compress_fast(in, out, len, bound, acceleration);
  emit_output(p, "block", out, size);
  free(out);

  int least = te_draw_int(p, "close", 0, 1) && size > 3 ? size - 3 : 0;
  int room = (int)te_draw_int(p, "room", least, size + 3);
  out = malloc((size_t)room);
  emit_output(p, "tight_block", out, LZ4_compress_fast(in, out, len, room, acceleration));
  free(out);
}
