#include "builtins.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "format.h"
#include "machine.h"
#include "number.h"

int check_arguments(const builtin *b, const value *args, size_t count, fault *f) {
  if (count < b->required) return fail(f, "%s needs %zu, not %zu", b->name, b->required, count);
  for (size_t i = 0; i < count && b->parameters[i] != '*'; i++) {
    char wanted = b->parameters[i];
    if (!wanted) return fail(f, "%s takes at most %zu", b->name, i);
    bool fits = wanted == 'a' || (wanted == 'i' && args[i].kind == INT) || (wanted == 'n' && IS_NUMBER(args[i])) ||
                (wanted == 't' && args[i].kind == TEXT) || (wanted == 'l' && args[i].kind == LIST) ||
                (wanted == 's' && IS_SEQUENCE(args[i]));
    if (!fits) return fail(f, "argument %zu of %s cannot be %s", i + 1, b->name, kind_name(args[i]));
  }
  return 0;
}

static void show_all(machine *m, buffer *out, const value *values, size_t count, const char *between, size_t len) {
  for (size_t i = 0; i < count; i++) {
    if (i) buffer_add(out, between, len);
    show(out, values[i], m->settings.digits, false);
  }
}

static int builtin_say(machine *m, const value *args, size_t count, value *out) {
  show_all(m, &m->output, args, count, " ", 1);
  buffer_put(&m->output, '\n');
  return 0;
}

static int builtin_join(machine *m, const value *args, size_t count, value *out) {
  buffer joined = {0};
  show_all(m, &joined, args[0].list->items, args[0].list->len, args[1].text->bytes, args[1].text->len);
  return take_text(&joined, out, &m->fault);
}

static int builtin_format(machine *m, const value *args, size_t count, value *out) {
  buffer text = {0};
  if (!format(&text, args[0].text, args + 1, count - 1, &m->fault)) return take_text(&text, out, &m->fault);
  free(text.bytes);
  return 1;
}

static int builtin_kind(machine *m, const value *args, size_t count, value *out) {
  return make_text(kind_name(args[0]), strlen(kind_name(args[0])), out, &m->fault);
}

static int builtin_len(machine *m, const value *args, size_t count, value *out) {
  *out = INT_VALUE((int64_t)sequence_len(args[0]));
  return 0;
}

/* Halves go away from zero. */
static int builtin_round(machine *m, const value *args, size_t count, value *out) {
  double rounded = round(AS_REAL(args[0]));
  if (args[0].kind == INT) *out = args[0];
  else if (rounded >= -0x1p63 && rounded < 0x1p63) *out = INT_VALUE((int64_t)rounded);
  else return fail(&m->fault, "%g is no int", without_nan_sign(rounded));
  return 0;
}

static int builtin_sqrt(machine *m, const value *args, size_t count, value *out) {
  *out = REAL_VALUE(sqrt(AS_REAL(args[0])));
  return 0;
}

/* This and `real` give nil for a text that is no number. */
static int builtin_int(machine *m, const value *args, size_t count, value *out) {
  int64_t base = count > 1 ? args[1].integer : 10, parsed;
  if (base < 0 || base == 1 || base > 36) return fail(&m->fault, "there is no base %" PRId64, base);
  if (parse_int(args[0].text->bytes, args[0].text->len, (int)base, &parsed)) *out = INT_VALUE(parsed);
  return 0;
}

static int builtin_real(machine *m, const value *args, size_t count, value *out) {
  double parsed;
  if (parse_real(args[0].text->bytes, args[0].text->len, &parsed)) *out = REAL_VALUE(parsed);
  return 0;
}

/* The first byte, from -128 to 127. */
static int builtin_byte(machine *m, const value *args, size_t count, value *out) {
  if (args[0].text->len) *out = INT_VALUE((signed char)args[0].text->bytes[0]);
  return 0;
}

static int builtin_char(machine *m, const value *args, size_t count, value *out) {
  char byte = (char)args[0].integer;
  return make_text(&byte, 1, out, &m->fault);
}

static size_t clamp_position(int64_t position, size_t len) {
  if (position < 0) position += (int64_t)len;
  return position < 0 ? 0 : (size_t)position > len ? len : (size_t)position;
}

static int builtin_slice(machine *m, const value *args, size_t count, value *out) {
  size_t len = sequence_len(args[0]), from = clamp_position(args[1].integer, len);
  size_t to = count > 2 ? clamp_position(args[2].integer, len) : len;
  len = to > from ? to - from : 0;
  if (args[0].kind == TEXT) return make_text(args[0].text->bytes + from, len, out, &m->fault);
  return make_list(args[0].list->items + from, len, out, &m->fault);
}

/* At any of the bytes of the second text. */
static int builtin_split(machine *m, const value *args, size_t count, value *out) {
  const struct text *text = args[0].text, *separators = args[1].text;
  value pieces[MAX_SIZE];
  size_t len = 0;
  for (size_t start = 0, at = 0; at <= text->len; at++) {
    if (at < text->len && !memchr(separators->bytes, text->bytes[at], separators->len)) continue;
    make_text(text->bytes + start, at - start, &pieces[len++], &m->fault); /* no bigger than the whole */
    start = at + 1;
  }
  return take_list(pieces, len, out, &m->fault);
}

static int builtin_range(machine *m, const value *args, size_t count, value *out) {
  value items[MAX_SIZE];
  size_t len = 0;
  for (int64_t n = args[0].integer; n < args[1].integer && len < MAX_SIZE; n++) items[len++] = INT_VALUE(n);
  return make_list(items, len, out, &m->fault);
}

/* By insertion, so equals keep their order. */
static int builtin_sort(machine *m, const value *args, size_t count, value *out) {
  const struct list *list = args[0].list;
  value sorted[MAX_SIZE];
  for (size_t i = 0; i < list->len; i++) {
    size_t at = i;
    for (; at > 0; at--) {
      order found = compare(sorted[at - 1], list->items[i]);
      if (found == UNORDERED) return fail(&m->fault, "item %zu has no place in the order", i);
      if (found != GREATER) break;
      sorted[at] = sorted[at - 1];
    }
    sorted[at] = list->items[i];
  }
  return make_list(sorted, list->len, out, &m->fault);
}

/* Results that are nil are left out. */
static int builtin_map(machine *m, const value *args, size_t count, value *out) {
  value results[MAX_SIZE];
  size_t len = 0;
  for (size_t i = 0; i < args[0].list->len; i++) {
    if (machine_call(m, args[1], &args[0].list->items[i], 1, &results[len])) goto failed;
    if (results[len].kind != NIL) len++;
  }
  return take_list(results, len, out, &m->fault);
failed:
  release_all(results, len);
  return 1;
}

static int builtin_fail(machine *m, const value *args, size_t count, value *out) {
  return fail(&m->fault, "%s", args[0].text->bytes);
}

/* The message of the failure that was last caught. */
static int builtin_why(machine *m, const value *args, size_t count, value *out) {
  return make_text(m->caught.message, strlen(m->caught.message), out, &m->fault);
}

static int builtin_quit(machine *m, const value *args, size_t count, value *out) {
  m->state = QUIT;
  m->status = count ? (int)(args[0].integer & 63) : 0;
  return 1;
}

static int check_unsealed(machine *m) {
  return m->settings.sealed ? fail(&m->fault, "the script is sealed") : 0;
}

/* The next line of standard input without its end, or nil. */
static int builtin_line(machine *m, const value *args, size_t count, value *out) {
  buffer line = {0};
  int byte;
  if (check_unsealed(m)) return 1;
  while ((byte = getchar()) != EOF && byte != '\n') buffer_put(&line, byte);
  if (byte == EOF && line.len == 0) return 0;
  if (line.len && line.bytes[line.len - 1] == '\r') line.len--;
  return take_text(&line, out, &m->fault);
}

static int builtin_load(machine *m, const value *args, size_t count, value *out) {
  buffer content = {0};
  if (!check_unsealed(m) && !read_file(args[0].text->bytes, &content, &m->fault)) {
    return take_text(&content, out, &m->fault);
  }
  free(content.bytes);
  return 1;
}

/* It appends if a third argument is true. */
static int builtin_save(machine *m, const value *args, size_t count, value *out) {
  const char *mode = count > 2 && is_true(args[2]) ? "ab" : "wb";
  return check_unsealed(m) || write_file(args[0].text->bytes, mode, args[1].text->bytes, args[1].text->len, &m->fault);
}

const builtin builtins[] = {
    {"say", 0, "*", builtin_say},      {"join", 2, "lt", builtin_join},   {"format", 1, "t*", builtin_format},
    {"kind", 1, "a", builtin_kind},    {"len", 1, "s", builtin_len},      {"round", 1, "n", builtin_round},
    {"sqrt", 1, "n", builtin_sqrt},    {"int", 1, "ti", builtin_int},     {"real", 1, "t", builtin_real},
    {"byte", 1, "t", builtin_byte},    {"char", 1, "i", builtin_char},    {"slice", 2, "sii", builtin_slice},
    {"split", 2, "tt", builtin_split}, {"range", 2, "ii", builtin_range}, {"sort", 1, "l", builtin_sort},
    {"map", 2, "la", builtin_map},     {"fail", 1, "t", builtin_fail},    {"why", 0, "", builtin_why},
    {"quit", 0, "i", builtin_quit},    {"line", 0, "", builtin_line},     {"load", 1, "t", builtin_load},
    {"save", 2, "tta", builtin_save},  {NULL},
};
