#include "values.h"

void probe_value(te_probe *p) {
  value a = draw_value(p, 2), b = draw_value(p, 2);
  int digits = (int)te_draw_int(p, "digits", 0, MAX_DIGITS);
  buffer shown = {0};
  show(&shown, a, digits, te_draw_int(p, "quoted", 0, 1));
  emit_buffer(p, "shown", &shown);
  emit_string(p, "kind", kind_name(a));
  te_emit_int(p, "size", (int64_t)value_size(a));
  te_emit_int(p, "is_true", is_true(a));
  te_emit_int(p, "order", compare(a, b));
  release(a);
  release(b);
}
