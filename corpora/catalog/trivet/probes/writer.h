/* Writes scripts from draws. They are well formed, and their values mostly have the kinds that are wanted. */
#ifndef WRITER_H
#define WRITER_H

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "te_probe.h"

#define PICK(s, name, choices) (choices)[te_draw_int((s)->p, name, 0, sizeof(choices) / sizeof *(choices) - 1)]

typedef struct {
  te_probe *p;
  size_t len;
  char text[8000]; /* what does not fit is lost */
} script;

static inline void put(script *s, const char *format, ...) {
  va_list args;
  va_start(args, format);
  vsnprintf(s->text + s->len, sizeof s->text - s->len, format, args);
  va_end(args);
  s->len += strlen(s->text + s->len);
}

static inline void put_int(script *s) {
  int64_t n = te_draw_int(s->p, "int", INT64_MIN, INT64_MAX);
  if (n == INT64_MIN) put(s, "(1 << 63)");
  else put(s, "%" PRId64, n);
}

static inline void put_real(script *s) {
  double x = te_draw_float(s->p, "real");
  if (isnan(x)) put(s, "(0.0 / 0)");
  else if (isinf(x)) put(s, "(%d.0 / 0)", x < 0 ? -1 : 1);
  else put(s, "%.16e", x);
}

/* Short decimals, many of which lie on or beside a tie when they are rounded. */
static inline void put_decimal(script *s) {
  static const char *const tails[] = {"0", "5", "25", "125", "05", "95", "9995", "9999995", "1", "49999999999999994"};
  put(s, "%d.", (int)te_draw_int(s->p, "whole", -1000, 1000));
  put(s, "%s", PICK(s, "tail", tails));
  if (te_draw_int(s->p, "has_exponent", 0, 1)) put(s, "e%+d", (int)te_draw_int(s->p, "exponent", -8, 20));
}

static inline void put_text(script *s, size_t max) {
  te_bytes text = te_draw_bytes(s->p, "text", max);
  put(s, "\"");
  for (size_t i = 0; i < text.len; i++) {
    uint8_t byte = text.data[i];
    put(s, byte < ' ' || byte == '"' || byte == '\\' ? "\\x%02x" : "%c", byte);
  }
  put(s, "\"");
}

#endif
