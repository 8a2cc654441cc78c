#include "block.h"

#include <stdlib.h>
#include <string.h>

#include "lz.h"
#include "range.h"

/* All that the two directions must keep in step. */
typedef struct {
  wr_bit_model is_match[4]; /* by `history` */
  wr_bit_model is_repeat;
  wr_byte_model literal[2]; /* by whether the byte before looks like text */
  wr_number_model length;
  wr_number_model distance[2]; /* by whether the match is of the shortest length */
  uint8_t history;             /* a bit for each token, set for a match; the latest is lowest */
  size_t last_distance;        /* 0 before the first match */
} block_model;

static wr_bit_model *kind_model(block_model *m) {
  return &m->is_match[m->history & 3];
}

static wr_byte_model *literal_model(block_model *m, const uint8_t *data, size_t pos) {
  /* Bytes beyond ASCII are negative, so they go with the control characters. */
  bool after_text = pos > 0 && (signed char)data[pos - 1] >= ' ';
  return &m->literal[after_text];
}

static void encode_match(wr_encoder *e, block_model *m, wr_token match) {
  bool repeat = match.distance == m->last_distance;
  wr_encode_number(e, &m->length, match.length - WR_MIN_MATCH);
  wr_encode_bit(e, &m->is_repeat, repeat);
  if (!repeat) wr_encode_number(e, &m->distance[match.length == WR_MIN_MATCH], match.distance - 1);
  m->last_distance = match.distance;
}

void wr_block_pack(const uint8_t *data, size_t len, unsigned level, size_t window, wr_buffer *payload) {
  wr_token *tokens = wr_realloc(NULL, len * sizeof *tokens);
  size_t count = wr_lz_parse(data, len, level, window, tokens);

  block_model m;
  wr_encoder e;
  memset(&m, 0, sizeof m);
  wr_encoder_init(&e, payload);
  for (size_t i = 0, pos = 0; i < count; pos += tokens[i++].length) {
    bool is_match = tokens[i].distance != 0;
    wr_encode_bit(&e, kind_model(&m), is_match);
    m.history = m.history * 2 + is_match;
    if (is_match)
      encode_match(&e, &m, tokens[i]);
    else
      wr_encode_byte(&e, literal_model(&m, data, pos), data[pos]);
  }
  wr_encoder_finish(&e);
  free(tokens);
}

/* Returns the length, and leaves the distance in the model. Neither has been checked. */
static size_t decode_match(wr_decoder *d, block_model *m) {
  size_t length = wr_decode_number(d, &m->length) + WR_MIN_MATCH;
  if (!wr_decode_bit(d, &m->is_repeat))
    m->last_distance = wr_decode_number(d, &m->distance[length == WR_MIN_MATCH]) + 1;
  return length;
}

wr_status wr_block_unpack(const uint8_t *payload, size_t payload_len, size_t window, uint8_t *data, size_t len) {
  block_model m;
  wr_decoder d;
  memset(&m, 0, sizeof m);
  wr_decoder_init(&d, payload, payload_len);
  for (size_t pos = 0; pos < len;) {
    bool is_match = wr_decode_bit(&d, kind_model(&m));
    m.history = m.history * 2 + is_match;
    if (!is_match) {
      data[pos] = wr_decode_byte(&d, literal_model(&m, data, pos));
      pos++;
      continue;
    }
    size_t length = decode_match(&d, &m);
    if (length > WR_MIN(len - pos, WR_MAX_MATCH)) return WR_BAD_MATCH;
    /* Repeating a distance before there is one gives 0, which wraps and fails here too. */
    if (m.last_distance - 1 >= WR_MIN(pos, window)) return WR_BAD_MATCH;
    /* A byte at a time, because a match may run into its own output. */
    for (; length > 0; length--, pos++) data[pos] = data[pos - m.last_distance];
  }
  return wr_decoder_at_end(&d) ? WR_OK : WR_BAD_PAYLOAD;
}
