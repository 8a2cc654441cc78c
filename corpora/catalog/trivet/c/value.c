#include "value.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "number.h"

#define ORDER_OF(a, b) ((a) < (b) ? LESS : (a) > (b) ? GREATER : (a) == (b) ? EQUAL : UNORDERED)

int make_text(const char *bytes, size_t len, value *out, fault *f) {
  if (len >= MAX_SIZE) return fail(f, "a text of %zu bytes is too big", len);
  struct text *text = must_realloc(NULL, sizeof *text + len + 1);
  text->references = 1;
  text->len = len;
  if (len) memcpy(text->bytes, bytes, len);
  text->bytes[len] = '\0';
  *out = (value){.kind = TEXT, .text = text};
  return 0;
}

int make_list(const value *items, size_t len, value *out, fault *f) {
  size_t size = 1;
  for (size_t i = 0; i < len; i++) size += value_size(items[i]);
  if (size > MAX_SIZE) return fail(f, "a list of size %zu is too big", size);
  struct list *list = must_realloc(NULL, sizeof *list + len * sizeof(value));
  *list = (struct list){.references = 1, .len = len, .size = size};
  for (size_t i = 0; i < len; i++) list->items[i] = retain(items[i]);
  *out = (value){.kind = LIST, .list = list};
  return 0;
}

int take_text(buffer *b, value *out, fault *f) {
  int failed = make_text(b->bytes, b->len, out, f);
  free(b->bytes);
  return failed;
}

int take_list(value *items, size_t len, value *out, fault *f) {
  int failed = make_list(items, len, out, f);
  release_all(items, len);
  return failed;
}

value retain(value v) {
  if (v.kind == TEXT) v.text->references++;
  if (v.kind == LIST) v.list->references++;
  return v;
}

void release(value v) {
  if (v.kind == TEXT && --v.text->references == 0) free(v.text);
  if (v.kind == LIST && --v.list->references == 0) {
    release_all(v.list->items, v.list->len);
    free(v.list);
  }
}

void release_all(const value *values, size_t count) {
  while (count) release(values[--count]);
}

const char *kind_name(value v) {
  static const char *const names[] = {"nil", "int", "real", "text", "list", "routine", "built-in"};
  return names[v.kind];
}

size_t value_size(value v) {
  return v.kind == TEXT ? 1 + v.text->len : v.kind == LIST ? v.list->size : 1;
}

size_t sequence_len(value sequence) {
  return sequence.kind == TEXT ? sequence.text->len : sequence.list->len;
}

bool is_true(value v) {
  if (IS_NUMBER(v)) return AS_REAL(v) != 0;
  return IS_SEQUENCE(v) ? sequence_len(v) > 0 : v.kind != NIL;
}

static order compare_sequences(value a, value b) {
  size_t a_len = sequence_len(a), b_len = sequence_len(b);
  for (size_t i = 0; i < a_len && i < b_len; i++) {
    order found = a.kind == LIST ? compare(a.list->items[i], b.list->items[i])
                                 : ORDER_OF((uint8_t)a.text->bytes[i], (uint8_t)b.text->bytes[i]);
    if (found != EQUAL) return found;
  }
  return ORDER_OF(a_len, b_len);
}

order compare(value a, value b) {
  if (a.kind == INT && b.kind == INT) return ORDER_OF(a.integer, b.integer);
  if (IS_NUMBER(a) && IS_NUMBER(b)) return ORDER_OF(AS_REAL(a), AS_REAL(b));
  if (a.kind != b.kind) return UNORDERED;
  if (IS_SEQUENCE(a)) return compare_sequences(a, b);
  bool same = a.kind == NIL || (a.kind == ROUTINE ? a.routine == b.routine : a.builtin == b.builtin);
  return same ? EQUAL : UNORDERED;
}

static void quote(buffer *out, const struct text *text) {
  buffer_put(out, '"');
  for (size_t i = 0; i < text->len; i++) {
    char byte = text->bytes[i];
    if (byte == '"' || byte == '\\') buffer_printf(out, "\\%c", byte);
    else if (byte == '\n') buffer_printf(out, "\\n");
    else if (byte < ' ' || byte > '~') buffer_printf(out, "\\x%02x", (uint8_t)byte);
    else buffer_put(out, byte);
  }
  buffer_put(out, '"');
}

void show(buffer *out, value v, int digits, bool quoted) {
  switch (v.kind) {
    case NIL: buffer_printf(out, "nil"); break;
    case INT: buffer_printf(out, "%" PRId64, v.integer); break;
    case REAL: write_real(out, v.real, digits); break;
    case ROUTINE: buffer_printf(out, "<%s/%zu>", v.routine->name, v.routine->arity); break;
    case BUILTIN: buffer_printf(out, "<%s>", v.builtin->name); break;
    case TEXT:
      if (quoted) quote(out, v.text);
      else buffer_add(out, v.text->bytes, v.text->len);
      break;
    case LIST:
      buffer_put(out, '[');
      for (size_t i = 0; i < v.list->len; i++) {
        if (i) buffer_printf(out, ", ");
        show(out, v.list->items[i], digits, true);
      }
      buffer_put(out, ']');
  }
}
