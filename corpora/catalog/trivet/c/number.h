/* Numbers to and from text. */
#ifndef TRIVET_NUMBER_H
#define TRIVET_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#include "buffer.h"

#define MAX_DIGITS 17

/* Each is true if all of the bytes spell a number that is in range. The base is strtoll's. */
bool parse_int(const char *bytes, size_t len, int base, int64_t *out);
bool parse_real(const char *bytes, size_t len, double *out);

/* Writes so many significant digits, or for 0 enough to read it back. It never looks like an int. */
void write_real(buffer *out, double real, int digits);

/* The sign of a NaN depends on the processor, so none is ever shown. */
double without_nan_sign(double real);

#endif
