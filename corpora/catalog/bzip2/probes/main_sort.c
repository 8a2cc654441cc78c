#include "long_data.h"

/* Blocks from just below the 10,000 bytes at which the main sort takes over, both ways. */
void probe_main_sort(te_probe *p) {
  size_t len = (size_t)te_draw_int(p, "len", 9995, 14000);
  te_bytes in = {draw_long_data(p, len), len};
  Buffer stream = compressed(in, 1, draw_work_factor(p, 0));
  te_emit_bytes(p, "compressed", stream.data, stream.len);
  emit_decompressed(p, stream.data, stream.len, (unsigned)len, (int)te_draw_int(p, "small", 0, 1));
  free(stream.data);
  free((void *)in.data);
}
