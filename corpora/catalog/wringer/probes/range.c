#include "range.h"
#include "te_probe.h"

typedef struct {
  wr_bit_model bit;
  wr_byte_model byte;
  wr_number_model number;
} models;

static void encode(te_probe *p, te_bytes data, int64_t rounds) {
  models m = {0};
  wr_buffer out = WR_BUFFER_INIT;
  wr_encoder e;
  wr_encoder_init(&e, &out);
  for (int64_t i = 0; i < rounds; i++) {
    bool bit = te_draw_int(p, "bit", 0, 1);
    unsigned number = (unsigned)te_draw_int(p, "number", 0, WR_MAX_NUMBER);
    wr_encode_bit(&e, &m.bit, bit);
    wr_encode_number(&e, &m.number, number);
  }
  for (size_t i = 0; i < data.len; i++) wr_encode_byte(&e, &m.byte, data.data[i]);
  wr_encoder_finish(&e);
  te_emit_bytes(p, "encoded", out.data, out.len);
  wr_buffer_free(&out);
}

static void decode(te_probe *p, te_bytes data, int64_t rounds) {
  models m = {0};
  wr_decoder d;
  wr_decoder_init(&d, data.data, data.len);
  for (int64_t i = 0; i < rounds; i++) {
    te_emit_int(p, "bit", wr_decode_bit(&d, &m.bit));
    te_emit_int(p, "number", wr_decode_number(&d, &m.number));
    te_emit_int(p, "byte", wr_decode_byte(&d, &m.byte));
    te_emit_int(p, "at_end", wr_decoder_at_end(&d));
  }
}

void probe_range(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", 512);
  int64_t rounds = te_draw_int(p, "rounds", 0, 12);
  encode(p, data, rounds);
  decode(p, data, rounds);
}
