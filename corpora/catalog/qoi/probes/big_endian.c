#include "images.h"

/* The header's numbers, both ways. */
void probe_big_endian(te_probe *p) {
  unsigned char bytes[4];
  int written = 0, read = 0;
  qoi_write_32(bytes, &written, (unsigned)te_draw_int(p, "value", 0, UINT32_MAX));
  te_emit_bytes(p, "bytes", bytes, sizeof bytes);
  te_emit_int(p, "value", qoi_read_32(bytes, &read));
}
