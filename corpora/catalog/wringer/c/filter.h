/* Reversible transforms that keep the length, and make some kinds of data easier to compress. */
#ifndef WR_FILTER_H
#define WR_FILTER_H

#include <stddef.h>
#include <stdint.h>

#define WR_MAX_STRIDE 8

/* These numbers are stored in frames. */
typedef enum {
  WR_FILTER_NONE,
  WR_FILTER_DELTA,   /* smooth records of `stride` bytes */
  WR_FILTER_PLANES,  /* records of `stride` bytes whose columns are unlike each other */
  WR_FILTER_RECENCY, /* a small alphabet that drifts */
  WR_FILTER_AUDIO,   /* signed 16-bit little-endian samples in `stride` channels */
  WR_FILTER_COUNT
} wr_filter_id;

/* `dst` and `src` hold `len` bytes each and do not overlap. `stride` is 1 to WR_MAX_STRIDE. */
typedef void wr_transform(uint8_t *dst, const uint8_t *src, size_t len, unsigned stride);

typedef struct {
  wr_transform *apply;
  wr_transform *undo;
} wr_filter;

extern const wr_filter wr_filters[WR_FILTER_COUNT];

#endif
