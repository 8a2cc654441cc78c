#include "symbols.h"
#include "te_probe.h"
#include "util.h"

/* symbols.h: how a match length is coded. */
void probe_length_symbols(te_probe *p) {
  int length = (int)te_draw_int(p, "length", ZOPFLI_MIN_MATCH, ZOPFLI_MAX_MATCH);
  int symbol = ZopfliGetLengthSymbol(length);
  te_emit_int(p, "symbol", symbol);
  te_emit_int(p, "extra_bits", ZopfliGetLengthExtraBits(length));
  te_emit_int(p, "extra_value", ZopfliGetLengthExtraBitsValue(length));
  te_emit_int(p, "symbol_extra_bits", ZopfliGetLengthSymbolExtraBits(symbol));
}
