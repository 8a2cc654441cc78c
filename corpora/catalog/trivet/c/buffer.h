/* Growing byte strings, and error messages. */
#ifndef TRIVET_BUFFER_H
#define TRIVET_BUFFER_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* All zeros is an empty buffer. */
typedef struct {
  char *bytes;
  size_t len, capacity;
} buffer;

typedef struct {
  char message[80];
} fault;

void *must_realloc(void *old, size_t size);

void buffer_add(buffer *b, const char *bytes, size_t len);
void buffer_put(buffer *b, int byte);
void buffer_printf(buffer *b, const char *format, ...);

/* Keeps as much of the message as fits, and returns 1. Whatever takes a fault returns 0 for success. */
int fail(fault *f, const char *format, ...);

#endif
