#include "values.h"

/* There is no base 1, so that stands for base 0. */
void probe_number(te_probe *p) {
  te_bytes numeral = te_draw_bytes(p, "numeral", 80);
  int base = (int)te_draw_int(p, "base", 1, 36);
  int64_t integer;
  double real;
  if (parse_int((const char *)numeral.data, numeral.len, base == 1 ? 0 : base, &integer)) {
    te_emit_int(p, "int", integer);
  }
  if (parse_real((const char *)numeral.data, numeral.len, &real)) te_emit_float(p, "real", real);

  buffer text = {0};
  real = te_draw_float(p, "real");
  write_real(&text, real, (int)te_draw_int(p, "digits", 0, MAX_DIGITS));
  emit_buffer(p, "text", &text);
}
