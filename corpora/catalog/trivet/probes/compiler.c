#include "compiler.h"
#include "values.h"

void probe_compiler(te_probe *p) {
  te_bytes source = te_draw_bytes(p, "source", 1000);
  program compiled;
  fault f;
  int bad_line = compile(&compiled, (const char *)source.data, source.len, &f);
  if (bad_line) {
    te_emit_int(p, "line", bad_line);
    emit_fault(p, &f);
  } else {
    buffer listing = {0};
    program_list(&compiled, &listing);
    emit_buffer(p, "listing", &listing);
  }
  program_free(&compiled);
}
