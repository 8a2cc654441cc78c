#include "buffer.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 128

/* A varint's first byte is either the whole value or, from VARINT_ESCAPE up, says that one to four bytes follow. */
#define VARINT_ESCAPE 252u

void *wr_realloc(void *memory, size_t size) {
  memory = realloc(memory, size);
  if (!memory) abort();
  return memory;
}

void wr_buffer_free(wr_buffer *buffer) {
  free(buffer->data);
  buffer->data = NULL;
  buffer->len = buffer->capacity = 0;
}

uint8_t *wr_buffer_extend(wr_buffer *buffer, size_t count) {
  size_t start = buffer->len;
  buffer->len += count;
  if (!buffer->data || buffer->len > buffer->capacity) {
    buffer->capacity = buffer->len + buffer->len / 2 + FIRST_CAPACITY;
    buffer->data = wr_realloc(buffer->data, buffer->capacity);
  }
  return buffer->data + start;
}

void wr_put_byte(wr_buffer *buffer, uint8_t byte) {
  *wr_buffer_extend(buffer, 1) = byte;
}

void wr_put_bytes(wr_buffer *buffer, const uint8_t *bytes, size_t count) {
  if (count > 0) memcpy(wr_buffer_extend(buffer, count), bytes, count);
}

static void put_big_endian(wr_buffer *buffer, uint32_t value, unsigned width) {
  while (width--) wr_put_byte(buffer, (uint8_t)(value >> 8 * width));
}

void wr_put_u32(wr_buffer *buffer, uint32_t value) {
  put_big_endian(buffer, value, 4);
}

static unsigned width_of(uint32_t value) {
  unsigned width = 1;
  while (value >>= 8) width++;
  return width;
}

void wr_put_varint(wr_buffer *buffer, uint32_t value) {
  if (value < VARINT_ESCAPE) {
    wr_put_byte(buffer, (uint8_t)value);
    return;
  }
  uint32_t excess = value - VARINT_ESCAPE;
  unsigned width = width_of(excess);
  wr_put_byte(buffer, (uint8_t)(VARINT_ESCAPE + width - 1));
  put_big_endian(buffer, excess, width);
}

wr_status wr_get_bytes(wr_reader *reader, size_t count, const uint8_t **bytes) {
  if (count > reader->left) return WR_TRUNCATED;
  *bytes = reader->next;
  reader->next += count;
  reader->left -= count;
  return WR_OK;
}

static wr_status get_big_endian(wr_reader *reader, unsigned width, uint32_t *value) {
  const uint8_t *bytes;
  WR_TRY(wr_get_bytes(reader, width, &bytes));
  for (*value = 0; width > 0; width--) *value = *value << 8 | *bytes++;
  return WR_OK;
}

wr_status wr_get_u32(wr_reader *reader, uint32_t *value) {
  return get_big_endian(reader, 4, value);
}

wr_status wr_get_varint(wr_reader *reader, uint32_t *value) {
  WR_TRY(get_big_endian(reader, 1, value));
  if (*value < VARINT_ESCAPE) return WR_OK;

  unsigned width = *value - VARINT_ESCAPE + 1;
  uint32_t excess;
  WR_TRY(get_big_endian(reader, width, &excess));
  *value = excess + VARINT_ESCAPE;
  /* Every number has one spelling: no leading zero, and no sum that wrapped. */
  if (width_of(excess) != width || *value < excess) return WR_BAD_VARINT;
  return WR_OK;
}
