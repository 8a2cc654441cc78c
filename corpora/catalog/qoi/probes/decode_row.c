#include "images.h"

/* The decoder, on any chunks for one row of RGB. */
void probe_decode_row(te_probe *p) {
  te_bytes chunks = te_draw_bytes(p, "chunks", 256);
  qoi_desc desc = {(unsigned)te_draw_int(p, "width", 1, 200), 1, 3, QOI_SRGB}, found;
  uint8_t *file = with_header(desc, chunks);
  emit_decoded(p, qoi_decode(file, 14 + (int)chunks.len, &found, 0), &found, 0);
  free(file);
}
