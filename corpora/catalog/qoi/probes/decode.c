#include "images.h"

static uint64_t number_at(const uint8_t *at) {
  return (uint64_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

static void decode(te_probe *p, const uint8_t *file, size_t len) {
  if (len >= 12 && is_too_dear(number_at(file + 4), number_at(file + 8), MAX_PIXELS)) {
    te_skip(p);
    return;
  }
  static const int wanted[] = {0, 0, 3, 4, 0, 3, 4};
  int64_t choice = te_draw_int(p, "wanted", 0, 7);
  int channels = choice < 7 ? wanted[choice] : (int)te_draw_int(p, "odd_wanted", 1, 5);
  qoi_desc desc;
  emit_decoded(p, qoi_decode(file, (int)len, &desc, channels), &desc, channels);
}

/* Any bytes as a whole file, or more often as the chunks after a header that may be a little off. */
void probe_decode(te_probe *p) {
  te_bytes bytes = te_draw_bytes(p, "bytes", 70000);
  if (te_draw_int(p, "header", 0, 3) == 0) {
    decode(p, bytes.data, bytes.len);
    return;
  }
  int slack = te_draw_int(p, "odd", 0, 7) == 7;
  qoi_desc desc;
  desc.width = (unsigned)te_draw_int(p, "width", 1 - slack, 70 + (int64_t)bytes.len / 4);
  desc.height = (unsigned)te_draw_int(p, "height", 1 - slack, 3);
  desc.channels = (unsigned char)te_draw_int(p, "channels", 3 - slack, 4 + slack);
  desc.colorspace = (unsigned char)te_draw_int(p, "colorspace", 0, 1 + slack);
  uint8_t *file = with_header(desc, bytes);
  decode(p, file, 14 + bytes.len);
  free(file);
}
