#include "images.h"

/* The encoder, on one row of RGB. */
void probe_encode_row(te_probe *p) {
  te_bytes bytes = te_draw_bytes(p, "pixels", 600);
  qoi_desc desc = {(unsigned)(bytes.len / 3), 1, 3, QOI_SRGB};
  emit_encoded(p, bytes.data, desc);
}
