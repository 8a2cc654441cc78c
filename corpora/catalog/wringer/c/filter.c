#include "filter.h"

#include <string.h>

static void copy(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  (void)stride;
  if (len > 0) memcpy(dst, src, len);
}

static void delta_apply(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (size_t i = 0; i < len; i++) dst[i] = i < stride ? src[i] : src[i] - src[i - stride];
}

static void delta_undo(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (size_t i = 0; i < len; i++) dst[i] = i < stride ? src[i] : src[i] + dst[i - stride];
}

/* A last, partial record makes the first planes one byte longer than the others. */
static void planes_apply(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (unsigned plane = 0; plane < stride; plane++)
    for (size_t i = plane; i < len; i += stride) *dst++ = src[i];
}

static void planes_undo(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (unsigned plane = 0; plane < stride; plane++)
    for (size_t i = plane; i < len; i += stride) dst[i] = *src++;
}

/* The byte values, roughly from the most recently used to the least. */
typedef struct {
  uint8_t byte_at[256];
  uint8_t rank_of[256];
} ranking;

static void ranking_init(ranking *r) {
  for (int i = 0; i < 256; i++) r->byte_at[i] = r->rank_of[i] = (uint8_t)i;
}

/* One swap towards the front, so that a stray byte does not unseat the favourite. */
static void promote(ranking *r, uint8_t byte) {
  uint8_t from = r->rank_of[byte], to = from / 4;
  uint8_t displaced = r->byte_at[to];
  r->byte_at[from] = displaced;
  r->rank_of[displaced] = from;
  r->byte_at[to] = byte;
  r->rank_of[byte] = to;
}

static void recency_apply(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  ranking r;
  (void)stride;
  ranking_init(&r);
  for (size_t i = 0; i < len; i++) {
    dst[i] = r.rank_of[src[i]];
    promote(&r, src[i]);
  }
}

static void recency_undo(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  ranking r;
  (void)stride;
  ranking_init(&r);
  for (size_t i = 0; i < len; i++) {
    dst[i] = r.byte_at[src[i]];
    promote(&r, dst[i]);
  }
}

static int load_sample(const uint8_t *at) {
  return ((at[0] | at[1] << 8) ^ 0x8000) - 0x8000;
}

static void store_sample(uint8_t *at, int sample) {
  uint16_t bits = (uint16_t)sample;
  at[0] = bits & 0xff;
  at[1] = bits >> 8;
}

/* Expects the channel to keep three quarters of its slope. There is silence before the first sample. */
static int predict(const uint8_t *samples, size_t offset, unsigned channels) {
  size_t step = 2 * channels;
  int last = offset >= step ? load_sample(samples + offset - step) : 0;
  int before = offset >= 2 * step ? load_sample(samples + offset - 2 * step) : 0;
  int guess = last + (last - before) * 3 / 4;
  if (guess > INT16_MAX) return INT16_MAX;
  if (guess < INT16_MIN) return INT16_MIN;
  return guess;
}

static void audio_apply(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (size_t i = 0; i + 1 < len; i += 2) store_sample(dst + i, load_sample(src + i) - predict(src, i, stride));
  if (len & 1) dst[len - 1] = src[len - 1];
}

static void audio_undo(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride) {
  for (size_t i = 0; i + 1 < len; i += 2) store_sample(dst + i, load_sample(src + i) + predict(dst, i, stride));
  if (len & 1) dst[len - 1] = src[len - 1];
}

const wr_filter wr_filters[WR_FILTER_COUNT] = {
    [WR_FILTER_NONE] = {copy, copy},
    [WR_FILTER_DELTA] = {delta_apply, delta_undo},
    [WR_FILTER_PLANES] = {planes_apply, planes_undo},
    [WR_FILTER_RECENCY] = {recency_apply, recency_undo},
    [WR_FILTER_AUDIO] = {audio_apply, audio_undo},
};
