#include "checksum.h"

#define START 0x57726e67u
#define MULTIPLIER 0xb5d3a6c9u /* odd, so that multiplying loses nothing */
#define ROTATE_LEFT(x, n) ((x) << (n) | (x) >> (32 - (n)))

static uint32_t stir(uint32_t mix, uint32_t word) {
  mix = (mix + word) * MULTIPLIER;
  return ROTATE_LEFT(mix, 11) - word;
}

void wr_checksum_init(wr_checksum *sum) {
  sum->mix = START;
  sum->pending = 0;
  sum->count = 0;
}

void wr_checksum_update(wr_checksum *sum, const uint8_t *data, size_t len) {
  for (size_t i = 0; i < len; i++) {
    sum->pending |= (uint32_t)data[i] << 8 * (sum->count % 4);
    if (++sum->count % 4 == 0) {
      sum->mix = stir(sum->mix, sum->pending);
      sum->pending = 0;
    }
  }
}

uint32_t wr_checksum_value(const wr_checksum *sum) {
  /* The count tells trailing zeros from no bytes at all. */
  uint32_t mix = stir(stir(sum->mix, sum->pending), ~sum->count);
  return mix ^ mix >> 15;
}
