#include "images.h"

enum { ODD_SIZE = 6, ODD_FORMAT };

/* An image that the bytes fill, or now and then a description that may be refused. */
void probe_encode(te_probe *p) {
  te_bytes bytes = te_draw_bytes(p, "pixels", 4 * MAX_PIXELS);
  qoi_desc desc;
  desc.channels = (unsigned char)te_draw_int(p, "channels", 3, 4);
  desc.colorspace = (unsigned char)te_draw_int(p, "colorspace", 0, 1);
  size_t count = bytes.len / desc.channels;
  desc.height = (unsigned)te_draw_int(p, "height", 1, count > 0 ? (int64_t)count : 1);
  desc.width = (unsigned)(count / desc.height);
  uint8_t *pixels = draw_pixels(p, bytes, desc.channels);

  int64_t oddity = te_draw_int(p, "oddity", 0, ODD_FORMAT);
  if (oddity == ODD_SIZE) {
    desc.width = (unsigned)te_draw_int(p, "odd_width", 0, UINT32_MAX);
    desc.height = (unsigned)te_draw_int(p, "odd_height", 0, UINT32_MAX);
  }
  if (oddity == ODD_FORMAT) {
    desc.channels = (unsigned char)te_draw_int(p, "odd_channels", 0, 6);
    desc.colorspace = (unsigned char)te_draw_int(p, "odd_colorspace", 0, 3);
    if (desc.channels > 0) count = bytes.len / desc.channels;
    desc.width = (unsigned)(count / desc.height);
  }
  if (is_too_dear(desc.width, desc.height, count)) te_skip(p);
  else emit_encoded(p, pixels, desc);
  free(pixels);
}
