#include "format.h"
#include "values.h"

void probe_format(te_probe *p) {
  te_bytes drawn = te_draw_bytes(p, "pattern", 40);
  value pattern, args[MAX_ITEMS];
  size_t count = draw_values(p, args, 1);
  buffer text = {0};
  fault f;
  make_text((const char *)drawn.data, drawn.len, &pattern, &f);
  if (format(&text, pattern.text, args, count, &f)) emit_fault(p, &f);
  else te_emit_bytes(p, "text", text.bytes, text.len);
  free(text.bytes);
  release(pattern);
  release_all(args, count);
}
