#ifndef PROBES_IMAGES_H
#define PROBES_IMAGES_H

#define QOI_IMPLEMENTATION
#include "qoi.h"
#include "te_probe.h"

/* The most that a probe lets an image have. The C's own limit would take gigabytes. */
#define MAX_PIXELS 70000

/* A header of 22 bytes can ask for any size, so those between the two limits are skipped. */
static inline int is_too_dear(uint64_t width, uint64_t height, uint64_t most) {
  return width * height > most && width * height < QOI_PIXELS_MAX;
}

/* Noise has few small differences, so each byte may instead be a step from the pixel before. Alpha
   then changes only at a byte of 255. The caller frees the result, which is as long as `bytes`. */
static inline uint8_t *draw_pixels(te_probe *p, te_bytes bytes, size_t channels) {
  uint8_t *pixels = malloc(bytes.len + 1);
  memcpy(pixels, bytes.data, bytes.len);
  int shift = (int)te_draw_int(p, "smoothness", 0, 6);
  for (size_t i = channels; shift > 0 && i < bytes.len; i++) {
    int step = i % channels == 3 ? bytes.data[i] == 255 : (int8_t)bytes.data[i] >> (shift - 1);
    pixels[i] = (uint8_t)(pixels[i - channels] + step);
  }
  return pixels;
}

static inline void emit_encoded(te_probe *p, const uint8_t *pixels, qoi_desc desc) {
  int len = 0;
  void *file = qoi_encode(pixels, &desc, &len);
  te_emit_int(p, "encoded", file != NULL);
  if (file) te_emit_bytes(p, "file", file, (size_t)len);
  free(file);
}

/* Frees the pixels. `channels` is what was asked for, and 0 means the file's own. */
static inline void emit_decoded(te_probe *p, void *pixels, const qoi_desc *desc, int channels) {
  te_emit_int(p, "decoded", pixels != NULL);
  if (!pixels) return;
  te_emit_int(p, "width", desc->width);
  te_emit_int(p, "height", desc->height);
  te_emit_int(p, "channels", desc->channels);
  te_emit_int(p, "colorspace", desc->colorspace);
  size_t count = (size_t)desc->width * desc->height;
  te_emit_bytes(p, "pixels", pixels, count * (channels ? channels : desc->channels));
  free(pixels);
}

/* A header, and then `chunks`, whose last 8 bytes stand for the padding. The caller frees it. */
static inline uint8_t *with_header(qoi_desc desc, te_bytes chunks) {
  uint8_t *file = malloc(14 + chunks.len);
  memcpy(file, "qoif", 4);
  for (int i = 0; i < 4; i++) {
    file[4 + i] = (uint8_t)(desc.width >> (24 - 8 * i));
    file[8 + i] = (uint8_t)(desc.height >> (24 - 8 * i));
  }
  file[12] = desc.channels;
  file[13] = desc.colorspace;
  memcpy(file + 14, chunks.data, chunks.len);
  return file;
}

#endif
