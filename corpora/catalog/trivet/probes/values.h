/* Draws and emits that the module probes share. */
#ifndef VALUES_H
#define VALUES_H

#include <stdlib.h>
#include <string.h>

#include "number.h"
#include "te_probe.h"
#include "value.h"

#define MAX_ITEMS 3

static inline size_t draw_values(te_probe *p, value *items, int depth);

static inline value draw_value(te_probe *p, int depth) {
  value made, items[MAX_ITEMS];
  fault f;
  int64_t choice = te_draw_int(p, "kind", 0, depth > 0 ? 5 : 4);
  if (choice == 0) return NIL_VALUE;
  if (choice == 1) return INT_VALUE(te_draw_int(p, "small", -9, 9));
  if (choice == 2) return INT_VALUE(te_draw_int(p, "int", INT64_MIN, INT64_MAX));
  if (choice == 3) return REAL_VALUE(te_draw_float(p, "real"));
  if (choice == 4) {
    te_bytes text = te_draw_bytes(p, "text", 12);
    make_text((const char *)text.data, text.len, &made, &f);
  } else {
    take_list(items, draw_values(p, items, depth - 1), &made, &f);
  }
  return made;
}

static inline size_t draw_values(te_probe *p, value *items, int depth) {
  size_t count = (size_t)te_draw_int(p, "count", 0, MAX_ITEMS);
  for (size_t i = 0; i < count; i++) items[i] = draw_value(p, depth);
  return count;
}

static inline void emit_string(te_probe *p, const char *name, const char *string) {
  te_emit_bytes(p, name, string, strlen(string));
}

static inline void emit_fault(te_probe *p, const fault *f) {
  te_emit_int(p, "failed", 1);
  emit_string(p, "message", f->message);
}

static inline void emit_buffer(te_probe *p, const char *name, buffer *b) {
  te_emit_bytes(p, name, b->bytes, b->len);
  free(b->bytes);
}

static inline void emit_value(te_probe *p, const char *name, value v) {
  buffer shown = {0};
  show(&shown, v, 0, true);
  emit_buffer(p, name, &shown);
}

#endif
