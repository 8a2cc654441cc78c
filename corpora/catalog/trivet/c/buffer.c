#include "buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_realloc(void *old, size_t size) {
  void *memory = realloc(old, size);
  if (!memory) abort();
  return memory;
}

/* Lengthens the buffer, with room for a NUL beyond, and returns where the new bytes go. */
static char *extend(buffer *b, size_t len) {
  if (b->len + len >= b->capacity) {
    b->capacity = (b->len + len + 1) * 2;
    b->bytes = must_realloc(b->bytes, b->capacity);
  }
  b->len += len;
  return b->bytes + b->len - len;
}

void buffer_add(buffer *b, const char *bytes, size_t len) {
  if (len) memcpy(extend(b, len), bytes, len);
}

void buffer_put(buffer *b, int byte) {
  *extend(b, 1) = (char)byte;
}

void buffer_printf(buffer *b, const char *format, ...) {
  va_list args;
  va_start(args, format);
  size_t len = (size_t)vsnprintf(NULL, 0, format, args);
  va_end(args);
  va_start(args, format);
  vsprintf(extend(b, len), format, args);
  va_end(args);
}

int fail(fault *f, const char *format, ...) {
  va_list args;
  va_start(args, format);
  vsnprintf(f->message, sizeof f->message, format, args);
  va_end(args);
  return 1;
}
