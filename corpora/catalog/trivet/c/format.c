#include "format.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "number.h"

#define MAX_FIELD 60

typedef struct {
  char flags[6], letter;
  int width, precision; /* a negative width pads on the right, and a negative precision is none */
} directive;

typedef struct {
  const char *at;
  const value *args;
  size_t left;
} cursor;

static bool convert_int(buffer *out, const directive *d, value v) {
  char spec[16];
  if (v.kind != INT) return false;
  snprintf(spec, sizeof spec, "%%%s*.*ll%c", d->flags, d->letter);
  if (d->letter == 'd') buffer_printf(out, spec, d->width, d->precision, (long long)v.integer);
  else buffer_printf(out, spec, d->width, d->precision, (unsigned long long)v.integer);
  return true;
}

static bool convert_real(buffer *out, const directive *d, value v) {
  char spec[16];
  if (!IS_NUMBER(v)) return false;
  snprintf(spec, sizeof spec, "%%%s*.*%c", d->flags, d->letter);
  buffer_printf(out, spec, d->width, d->precision, without_nan_sign(AS_REAL(v)));
  return true;
}

/* As with any C string, a NUL ends what is written. */
static bool convert_any(buffer *out, const directive *d, value v) {
  buffer shown = {0};
  show(&shown, v, 0, d->letter == 'q');
  buffer_put(&shown, '\0');
  buffer_printf(out, d->flags[0] ? "%-*.*s" : "%*.*s", d->width, d->precision, shown.bytes);
  free(shown.bytes);
  return true;
}

static const struct conversion {
  const char *letters, *flags;
  bool (*convert)(buffer *out, const directive *d, value v);
} conversions[] = {
    {"d", "-+ 0", convert_int},
    {"xXo", "-#0", convert_int},
    {"eEfgG", "-+ 0", convert_real},
    {"sq", "-", convert_any},
};

static int next_argument(cursor *c, value *out, fault *f) {
  if (c->left == 0) return fail(f, "the format needs more arguments");
  c->left--;
  *out = *c->args++;
  return 0;
}

static int read_field(cursor *c, int *out, fault *f) {
  value field = INT_VALUE(0);
  if (*c->at == '*') {
    c->at++;
    if (next_argument(c, &field, f)) return 1;
  } else if (isdigit((unsigned char)*c->at)) {
    char *end;
    field.integer = strtoll(c->at, &end, 10);
    c->at = end;
  }
  if (field.kind != INT || field.integer < -MAX_FIELD || field.integer > MAX_FIELD) {
    return fail(f, "a width or precision is an int of at most %d", MAX_FIELD);
  }
  *out = (int)field.integer;
  return 0;
}

static int read_directive(cursor *c, directive *d, fault *f) {
  *d = (directive){.precision = -1};
  for (; *c->at && strchr("-+ #0", *c->at); c->at++) {
    if (!strchr(d->flags, *c->at)) d->flags[strlen(d->flags)] = *c->at;
  }
  if (read_field(c, &d->width, f)) return 1;
  if (*c->at == '.') {
    c->at++;
    if (read_field(c, &d->precision, f)) return 1;
  }
  d->letter = *c->at++;
  return d->letter ? 0 : fail(f, "the format ends within a directive");
}

static int apply_directive(buffer *out, cursor *c, fault *f) {
  directive d;
  value v;
  if (read_directive(c, &d, f)) return 1;
  for (const struct conversion *each = conversions; each < conversions + COUNT(conversions); each++) {
    if (!strchr(each->letters, d.letter)) continue;
    char stray = d.flags[strspn(d.flags, each->flags)];
    if (stray) return fail(f, "%%%c has no flag '%c'", d.letter, stray);
    if (next_argument(c, &v, f)) return 1;
    return each->convert(out, &d, v) ? 0 : fail(f, "%%%c cannot take %s", d.letter, kind_name(v));
  }
  return fail(f, "no conversion has the code %#04x", (unsigned char)d.letter);
}

int format(buffer *out, const struct text *pattern, const value *args, size_t count, fault *f) {
  cursor c = {pattern->bytes, args, count};
  while (c.at < pattern->bytes + pattern->len) {
    char byte = *c.at++;
    if (byte != '%') buffer_put(out, byte);
    else if (*c.at == '%') buffer_put(out, *c.at++);
    else if (apply_directive(out, &c, f)) return 1;
  }
  return c.left ? fail(f, "the format leaves %zu unused", c.left) : 0;
}
