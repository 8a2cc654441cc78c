#include "blocks.h"

/* As much of the input as fits a block of a given size. */
void probe_fill(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  int taken = (int)in.len;
  int room = (int)te_draw_int(p, "room", 0, te_draw_int(p, "small", 0, 1) ? 40 : LZ4_compressBound(taken));
  char *out = malloc((size_t)room);
  int size = LZ4_compress_destSize((const char *)in.data, out, &taken, room);
  emit_output(p, "block", out, size);
  if (size > 0) te_emit_int(p, "taken", taken);
  free(out);
}
