#include "wringer.h"

#include <string.h>

#include "block.h"
#include "checksum.h"

#define VERSION 1
#define FLAG_CHECKSUMS 0x40
#define FLAG_RESERVED 0x80
#define END_OF_FRAME 0

/* Unsigned, so that a value below `low` wraps and fails too. */
#define IN_RANGE(value, low, high) ((unsigned)(value) - (low) <= (high) - (low))

typedef enum { BLOCK_STORED = 1, BLOCK_RUN = 2, BLOCK_PACKED = 3 } block_kind;

static const uint8_t magic[2] = {'W', 'r'};

/* What lasts for one frame, in either direction. */
typedef struct {
  wr_options options;
  wr_checksum sum;
  wr_buffer filtered;
  wr_buffer scratch; /* the payload when writing, the original bytes when reading */
} frame_state;

static bool options_valid(const wr_options *o) {
  return o->level <= WR_MAX_LEVEL && (unsigned)o->filter < WR_FILTER_COUNT && IN_RANGE(o->stride, 1, WR_MAX_STRIDE) &&
         IN_RANGE(o->window_bits, WR_MIN_WINDOW_BITS, WR_MAX_WINDOW_BITS) &&
         IN_RANGE(o->block_bits, WR_MIN_BLOCK_BITS, WR_MAX_BLOCK_BITS);
}

static void state_init(frame_state *s, const wr_options *options) {
  *s = (frame_state){.options = *options, .filtered = WR_BUFFER_INIT, .scratch = WR_BUFFER_INIT};
  wr_checksum_init(&s->sum);
}

static void state_free(frame_state *s) {
  wr_buffer_free(&s->filtered);
  wr_buffer_free(&s->scratch);
}

static uint8_t *reuse(wr_buffer *buffer, size_t size) {
  buffer->len = 0;
  return wr_buffer_extend(buffer, size);
}

static void write_header(const wr_options *o, wr_buffer *out) {
  wr_put_bytes(out, magic, sizeof magic);
  wr_put_byte(out, VERSION);
  wr_put_byte(out, o->filter | (o->stride - 1) << 3 | (o->checksums ? FLAG_CHECKSUMS : 0));
  wr_put_byte(out, (o->window_bits - WR_MIN_WINDOW_BITS) | (o->block_bits - WR_MIN_BLOCK_BITS) << 4);
}

/* Leaves the payload in `scratch` when the answer is BLOCK_PACKED. */
static block_kind choose_kind(frame_state *s, const uint8_t *data, size_t size) {
  const wr_options *o = &s->options;
  if (size > 1 && memcmp(data, data + 1, size - 1) == 0) return BLOCK_RUN;
  if (o->level == 0) return BLOCK_STORED;

  uint8_t *filtered = reuse(&s->filtered, size);
  wr_filters[o->filter].apply(filtered, data, size, o->stride);
  s->scratch.len = 0;
  wr_block_pack(filtered, size, o->level, (size_t)1 << o->window_bits, &s->scratch);
  /* The payload's length takes a byte or more, and a tie goes to the kind that is faster to read. */
  return s->scratch.len + 1 < size ? BLOCK_PACKED : BLOCK_STORED;
}

static void write_block(frame_state *s, const uint8_t *data, size_t size, wr_buffer *out) {
  block_kind kind = choose_kind(s, data, size);
  wr_put_varint(out, (uint32_t)size << 2 | kind);
  if (kind == BLOCK_PACKED) {
    wr_put_varint(out, (uint32_t)s->scratch.len);
    wr_put_bytes(out, s->scratch.data, s->scratch.len);
  } else {
    wr_put_bytes(out, data, kind == BLOCK_RUN ? 1 : size);
  }
  if (s->options.checksums) {
    wr_checksum_update(&s->sum, data, size);
    wr_put_u32(out, wr_checksum_value(&s->sum));
  }
}

wr_status wr_compress(const uint8_t *data, size_t len, const wr_options *options, wr_buffer *out) {
  if (!options_valid(options)) return WR_BAD_OPTIONS;

  frame_state s;
  state_init(&s, options);
  write_header(options, out);
  size_t block_size = (size_t)1 << options->block_bits;
  for (size_t pos = 0; pos < len; pos += block_size) write_block(&s, data + pos, WR_MIN(len - pos, block_size), out);
  wr_put_varint(out, END_OF_FRAME);
  state_free(&s);
  return WR_OK;
}

static wr_status read_header(wr_reader *in, wr_options *o) {
  const uint8_t *bytes;
  if (wr_get_bytes(in, sizeof magic, &bytes) != WR_OK || memcmp(bytes, magic, sizeof magic) != 0) return WR_NOT_A_FRAME;
  WR_TRY(wr_get_bytes(in, 3, &bytes));
  if (bytes[0] != VERSION) return WR_BAD_VERSION;

  o->level = 0; /* not recorded, since reading does not depend on it */
  o->filter = (wr_filter_id)(bytes[1] & 7);
  o->stride = (bytes[1] >> 3 & 7) + 1;
  o->checksums = bytes[1] & FLAG_CHECKSUMS;
  o->window_bits = (bytes[2] & 15) + WR_MIN_WINDOW_BITS;
  o->block_bits = (bytes[2] >> 4) + WR_MIN_BLOCK_BITS;
  if (bytes[1] & FLAG_RESERVED || !options_valid(o)) return WR_BAD_HEADER;
  return WR_OK;
}

static wr_status read_packed(frame_state *s, wr_reader *in, uint8_t *data, size_t size) {
  const wr_options *o = &s->options;
  const uint8_t *payload;
  uint32_t payload_len;
  WR_TRY(wr_get_varint(in, &payload_len));
  if (payload_len >= size) return WR_BAD_BLOCK;
  WR_TRY(wr_get_bytes(in, payload_len, &payload));

  uint8_t *filtered = reuse(&s->filtered, size);
  WR_TRY(wr_block_unpack(payload, payload_len, (size_t)1 << o->window_bits, filtered, size));
  wr_filters[o->filter].undo(data, filtered, size, o->stride);
  return WR_OK;
}

/* Leaves the block's original bytes in `scratch`. */
static wr_status read_block(frame_state *s, wr_reader *in, unsigned kind, size_t size) {
  uint8_t *data = reuse(&s->scratch, size);
  const uint8_t *bytes;
  switch (kind) {
    case BLOCK_STORED:
      WR_TRY(wr_get_bytes(in, size, &bytes));
      memcpy(data, bytes, size);
      break;
    case BLOCK_RUN:
      WR_TRY(wr_get_bytes(in, 1, &bytes));
      memset(data, *bytes, size);
      break;
    case BLOCK_PACKED:
      WR_TRY(read_packed(s, in, data, size));
      break;
    default:
      return WR_BAD_BLOCK;
  }
  if (!s->options.checksums) return WR_OK;

  uint32_t expected;
  WR_TRY(wr_get_u32(in, &expected));
  wr_checksum_update(&s->sum, data, size);
  return wr_checksum_value(&s->sum) == expected ? WR_OK : WR_BAD_CHECKSUM;
}

static wr_status read_blocks(frame_state *s, wr_reader *in, size_t limit, wr_buffer *out) {
  for (;;) {
    uint32_t tag;
    WR_TRY(wr_get_varint(in, &tag));
    if (tag == END_OF_FRAME) return in->left == 0 ? WR_OK : WR_TRAILING_DATA;

    size_t size = tag >> 2;
    if (size == 0 || size > (size_t)1 << s->options.block_bits) return WR_BAD_BLOCK;
    if (size > limit) return WR_OVER_LIMIT;
    WR_TRY(read_block(s, in, tag & 3, size));
    wr_put_bytes(out, s->scratch.data, size);
    limit -= size;
  }
}

wr_status wr_decompress(const uint8_t *frame, size_t len, size_t limit, wr_buffer *out) {
  wr_reader in = {frame, len};
  wr_options options;
  WR_TRY(read_header(&in, &options));

  frame_state s;
  state_init(&s, &options);
  wr_status status = read_blocks(&s, &in, limit, out);
  state_free(&s);
  return status;
}
