#include "number.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMERAL 70

static bool terminate(char *numeral, const char *bytes, size_t len) {
  if (len == 0 || len > MAX_NUMERAL) return false;
  memcpy(numeral, bytes, len);
  numeral[len] = '\0';
  return true;
}

bool parse_int(const char *bytes, size_t len, int base, int64_t *out) {
  char numeral[MAX_NUMERAL + 1], *end;
  if (!terminate(numeral, bytes, len)) return false;
  errno = 0;
  *out = strtoll(numeral, &end, base);
  return end == numeral + len && errno != ERANGE;
}

bool parse_real(const char *bytes, size_t len, double *out) {
  char numeral[MAX_NUMERAL + 1], *end;
  if (!terminate(numeral, bytes, len) || strspn(numeral, "0123456789+-.eE") < len) return false;
  *out = strtod(numeral, &end);
  return end == numeral + len && !isinf(*out);
}

double without_nan_sign(double real) {
  return isnan(real) ? fabs(real) : real;
}

void write_real(buffer *out, double real, int digits) {
  char numeral[32];
  int precision = digits ? digits : 15;
  do {
    snprintf(numeral, sizeof numeral, "%.*g", precision, without_nan_sign(real));
  } while (!digits && strtod(numeral, NULL) != real && ++precision <= MAX_DIGITS);
  buffer_printf(out, "%s%s", numeral, strpbrk(numeral, ".en") ? "" : ".0");
}
