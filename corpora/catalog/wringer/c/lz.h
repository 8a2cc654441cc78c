/* Cuts a block into literal bytes and copies of what came before. */
#ifndef WR_LZ_H
#define WR_LZ_H

#include <stddef.h>
#include <stdint.h>

#define WR_MAX_LEVEL 6
#define WR_MIN_MATCH 3
#define WR_MAX_MATCH 300
#define WR_MAX_BLOCK 65536

/* A literal has length 1 and distance 0. */
typedef struct {
  uint16_t length;
  uint16_t distance;
} wr_token;

/* Returns the number of tokens, for which `tokens` has `len` places. `len` is 1 to WR_MAX_BLOCK, and `level`
 * 1 to WR_MAX_LEVEL. No distance exceeds `window`, which is at most 32768. */
size_t wr_lz_parse(const uint8_t *data, size_t len, unsigned level, size_t window, wr_token *tokens);

#endif
