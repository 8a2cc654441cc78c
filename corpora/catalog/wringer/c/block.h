/* Packs one block by range coding its tokens. Nothing carries over from one block to the next. */
#ifndef WR_BLOCK_H
#define WR_BLOCK_H

#include "buffer.h"

/* Appends the payload, which may be longer than the data. The limits are those of wr_lz_parse. */
void wr_block_pack(const uint8_t *data, size_t len, unsigned level, size_t window, wr_buffer *payload);

/* Fills all `len` bytes of `data`, whose contents are unspecified after a failure. */
wr_status wr_block_unpack(const uint8_t *payload, size_t payload_len, size_t window, uint8_t *data, size_t len);

#endif
