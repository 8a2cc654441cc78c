/* wringer: a small lossless compressor.
 *
 * A frame is a header, any number of blocks, and a zero byte. The header has five bytes:
 *
 *   'W' 'r' version
 *   bits 0-2 filter, 3-5 stride less 1, 6 whether blocks have checksums, 7 reserved and zero
 *   bits 0-3 window bits less 4, 4-7 block bits less 5
 *
 * A block begins with a varint, four times its size plus its kind:
 *
 *   1 stored   the bytes as they came, unfiltered
 *   2 run      the one byte that the block repeats, unfiltered
 *   3 packed   a varint length, less than the size, and a payload that unpacks to the filtered bytes
 *
 * Its checksum, if it has one, comes last and covers all the original data up to the block's end.
 */
#ifndef WRINGER_H
#define WRINGER_H

#include <stdbool.h>

#include "buffer.h"
#include "filter.h"
#include "lz.h"
#include "status.h"

#define WR_MIN_WINDOW_BITS 4
#define WR_MAX_WINDOW_BITS 15
#define WR_MIN_BLOCK_BITS 5
#define WR_MAX_BLOCK_BITS 16

typedef struct {
  unsigned level; /* up to WR_MAX_LEVEL; 0 packs nothing */
  wr_filter_id filter;
  unsigned stride;      /* 1 to WR_MAX_STRIDE, even for a filter that ignores it */
  unsigned window_bits; /* a match reaches back at most 2^window_bits bytes */
  unsigned block_bits;  /* a block holds at most 2^block_bits bytes */
  bool checksums;
} wr_options;

/* Appends one frame to `out`. It fails only with WR_BAD_OPTIONS, and then appends nothing. */
wr_status wr_compress(const uint8_t *data, size_t len, const wr_options *options, wr_buffer *out);

/* Appends the contents of one frame to `out`, but never more than `limit` bytes. After a failure, `out` keeps
 * every block that came before the fault, so that a caller can rescue the start of a damaged frame. */
wr_status wr_decompress(const uint8_t *frame, size_t len, size_t limit, wr_buffer *out);

#endif
