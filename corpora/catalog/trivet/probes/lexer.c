#include "lexer.h"
#include "values.h"

void probe_lexer(te_probe *p) {
  te_bytes source = te_draw_bytes(p, "source", 500);
  lexer l = lexer_open((const char *)source.data, source.len);
  fault f;
  for (;;) {
    int failed = lexer_advance(&l, &f);
    te_emit_int(p, "line", l.line);
    if (failed) emit_fault(p, &f);
    if (failed || l.token.type == END) return;
    te_emit_int(p, "type", l.token.type);
    if (l.token.type == LITERAL) emit_value(p, "token", l.token.literal);
    else emit_string(p, "token", l.token.type == NAME ? l.token.name : l.token.word);
  }
}
