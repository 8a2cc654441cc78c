#include "range.h"

#define HALF 0x8000
#define MIN_RANGE (1u << 24)
#define MAGNITUDE_BITS 4

/* The decoder holds four bytes, and the encoder ends with only the first of them. */
#define UNWRITTEN_BYTES 3

/* How far a model moves towards each bit, in 256ths: fast while it knows little. */
static const uint8_t rates[] = {80, 56, 42, 34, 28, 23, 19, 16, 14, 12};

/* The part of `range` that stands for a 0. It is neither empty nor the whole. */
static uint32_t zero_share(uint32_t range, const wr_bit_model *model) {
  return (range >> 16) * (uint32_t)(HALF + model->lean);
}

static void learn(wr_bit_model *model, bool bit) {
  int target = bit ? -INT16_MAX : INT16_MAX;
  model->lean += (target - model->lean) * rates[model->seen] / 256;
  model->seen += model->seen < sizeof rates - 1;
}

void wr_encoder_init(wr_encoder *e, wr_buffer *out) {
  *e = (wr_encoder){out, 0, UINT32_MAX};
}

/* A carry always stops within this encoder's own bytes, since the interval never reaches 1. */
static void raise_low(wr_encoder *e, uint32_t amount) {
  e->low += amount;
  if (e->low < amount) {
    uint8_t *byte = e->out->data + e->out->len - 1;
    while (++*byte == 0) byte--;
  }
}

static void encode_split(wr_encoder *e, uint32_t share, bool bit) {
  raise_low(e, bit * share);
  e->range = bit ? e->range - share : share;
  for (; e->range < MIN_RANGE; e->range <<= 8) {
    wr_put_byte(e->out, e->low >> 24);
    e->low <<= 8;
  }
}

void wr_encode_bit(wr_encoder *e, wr_bit_model *model, bool bit) {
  encode_split(e, zero_share(e->range, model), bit);
  learn(model, bit);
}

/* Each bit has a model for every value of the bits above it. The root is tree[1]. */
static void encode_tree(wr_encoder *e, wr_bit_model *tree, unsigned bits, unsigned value) {
  for (unsigned node = 1; bits--;) {
    bool bit = value >> bits & 1;
    wr_encode_bit(e, &tree[node], bit);
    node = 2 * node + bit;
  }
}

void wr_encode_byte(wr_encoder *e, wr_byte_model *model, uint8_t byte) {
  encode_tree(e, model->tree, 8, byte);
}

void wr_encode_number(wr_encoder *e, wr_number_model *model, unsigned number) {
  unsigned value = number + 1, magnitude = 0;
  while (value >> magnitude > 1) magnitude++;
  encode_tree(e, model->magnitude, MAGNITUDE_BITS, magnitude);
  if (magnitude == 0) return;
  wr_encode_bit(e, &model->second_bit[magnitude], value >> (magnitude - 1) & 1);
  for (int i = (int)magnitude - 2; i >= 0; i--) encode_split(e, e->range / 2, value >> i & 1);
}

void wr_encoder_finish(wr_encoder *e) {
  /* The interval is wide enough to hold a number that ends in three zero bytes. */
  raise_low(e, -e->low % MIN_RANGE);
  wr_put_byte(e->out, e->low >> 24);
}

static void shift_in(wr_decoder *d) {
  d->offset = d->offset << 8 | (d->pos < d->len ? d->data[d->pos] : 0);
  d->pos++;
}

void wr_decoder_init(wr_decoder *d, const uint8_t *data, size_t len) {
  *d = (wr_decoder){data, len, 0, 0, UINT32_MAX};
  for (int i = 0; i < 4; i++) shift_in(d);
}

static bool decode_split(wr_decoder *d, uint32_t share) {
  bool bit = d->offset >= share;
  d->offset -= bit * share;
  d->range = bit ? d->range - share : share;
  for (; d->range < MIN_RANGE; d->range <<= 8) shift_in(d);
  return bit;
}

bool wr_decode_bit(wr_decoder *d, wr_bit_model *model) {
  bool bit = decode_split(d, zero_share(d->range, model));
  learn(model, bit);
  return bit;
}

static unsigned decode_tree(wr_decoder *d, wr_bit_model *tree, unsigned bits) {
  unsigned node = 1, leaves = 1u << bits;
  while (node < leaves) node = 2 * node + wr_decode_bit(d, &tree[node]);
  return node - leaves;
}

uint8_t wr_decode_byte(wr_decoder *d, wr_byte_model *model) {
  return (uint8_t)decode_tree(d, model->tree, 8);
}

unsigned wr_decode_number(wr_decoder *d, wr_number_model *model) {
  unsigned magnitude = decode_tree(d, model->magnitude, MAGNITUDE_BITS);
  if (magnitude == 0) return 0;
  unsigned value = 2 + wr_decode_bit(d, &model->second_bit[magnitude]);
  while (--magnitude) value = 2 * value + decode_split(d, d->range / 2);
  return value - 1;
}

bool wr_decoder_at_end(const wr_decoder *d) {
  return d->pos == d->len + UNWRITTEN_BYTES;
}
