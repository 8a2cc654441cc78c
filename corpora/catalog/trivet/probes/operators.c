#include "operators.h"
#include "values.h"

static void emit_result(te_probe *p, const char *name, int failed, const value *result, const fault *f) {
  if (failed) {
    emit_fault(p, f);
  } else {
    emit_value(p, name, *result);
    release(*result);
  }
}

void probe_operators(te_probe *p) {
  binary op = (binary)te_draw_int(p, "operator", 0, OPERATORS - 1);
  value a = draw_value(p, 1), b = draw_value(p, 1), result;
  fault f;
  emit_result(p, "result", operator_rules[op].apply(op, a, b, &result, &f), &result, &f);
  emit_result(p, "negated", negate(a, &result, &f), &result, &f);
  emit_result(p, "item", item_at(a, b, &result, &f), &result, &f);
  release(a);
  release(b);
}
