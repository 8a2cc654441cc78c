/* A growable buffer to write to, and a bounded cursor to read from. */
#ifndef WR_BUFFER_H
#define WR_BUFFER_H

#include <stddef.h>
#include <stdint.h>

#include "status.h"

#define WR_MIN(a, b) ((a) < (b) ? (a) : (b))

typedef struct {
  uint8_t *data;
  size_t len;
  size_t capacity;
} wr_buffer;

#define WR_BUFFER_INIT {NULL, 0, 0}

typedef struct {
  const uint8_t *next;
  size_t left;
} wr_reader;

/* realloc, but it aborts when memory runs out. `size` is not 0. */
void *wr_realloc(void *memory, size_t size);

void wr_buffer_free(wr_buffer *buffer);
/* Adds `count` uninitialised bytes. The pointer to them lasts until the next write. */
uint8_t *wr_buffer_extend(wr_buffer *buffer, size_t count);
void wr_put_byte(wr_buffer *buffer, uint8_t byte);
void wr_put_bytes(wr_buffer *buffer, const uint8_t *bytes, size_t count);
void wr_put_u32(wr_buffer *buffer, uint32_t value);
void wr_put_varint(wr_buffer *buffer, uint32_t value);

/* After a failure, the reader's position is unspecified. */
wr_status wr_get_bytes(wr_reader *reader, size_t count, const uint8_t **bytes);
wr_status wr_get_u32(wr_reader *reader, uint32_t *value);
wr_status wr_get_varint(wr_reader *reader, uint32_t *value);

#endif
