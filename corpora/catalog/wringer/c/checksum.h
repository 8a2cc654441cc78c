/* A running 32-bit checksum. It catches accidents, not forgery. */
#ifndef WR_CHECKSUM_H
#define WR_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t mix;
  uint32_t pending; /* the bytes of an unfinished word, lowest first */
  uint32_t count;   /* bytes so far, modulo 2^32 */
} wr_checksum;

void wr_checksum_init(wr_checksum *sum);
/* How the data is split between calls makes no difference. */
void wr_checksum_update(wr_checksum *sum, const uint8_t *data, size_t len);
/* The checksum of the data so far. More may follow. */
uint32_t wr_checksum_value(const wr_checksum *sum);

#endif
