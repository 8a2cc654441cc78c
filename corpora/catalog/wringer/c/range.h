/* An adaptive binary range coder. */
#ifndef WR_RANGE_H
#define WR_RANGE_H

#include <stdbool.h>

#include "buffer.h"

#define WR_MAX_NUMBER 65534

/* What one yes-or-no decision has been so far. Every model starts as all zeros, which means even odds. */
typedef struct {
  int16_t lean;  /* the chance of a 0, less one half, in units of 2^-16 */
  uint16_t seen; /* stops counting once the model has settled */
} wr_bit_model;

typedef struct {
  wr_bit_model tree[256];
} wr_byte_model;

/* A number is coded as its magnitude, the bit after its leading 1, and the other bits at even odds. */
typedef struct {
  wr_bit_model magnitude[16];
  wr_bit_model second_bit[16];
} wr_number_model;

typedef struct {
  wr_buffer *out;
  uint32_t low;
  uint32_t range;
} wr_encoder;

typedef struct {
  const uint8_t *data;
  size_t len;
  size_t pos; /* runs past `len`, where every byte reads as 0 */
  uint32_t offset;
  uint32_t range;
} wr_decoder;

void wr_encoder_init(wr_encoder *e, wr_buffer *out);
void wr_encode_bit(wr_encoder *e, wr_bit_model *model, bool bit);
void wr_encode_byte(wr_encoder *e, wr_byte_model *model, uint8_t byte);
/* `number` is at most WR_MAX_NUMBER. */
void wr_encode_number(wr_encoder *e, wr_number_model *model, unsigned number);
void wr_encoder_finish(wr_encoder *e);

/* Any bytes decode to something. */
void wr_decoder_init(wr_decoder *d, const uint8_t *data, size_t len);
bool wr_decode_bit(wr_decoder *d, wr_bit_model *model);
uint8_t wr_decode_byte(wr_decoder *d, wr_byte_model *model);
unsigned wr_decode_number(wr_decoder *d, wr_number_model *model);
/* Whether the input is just as long as an encoder would have made it for what has been decoded. */
bool wr_decoder_at_end(const wr_decoder *d);

#endif
