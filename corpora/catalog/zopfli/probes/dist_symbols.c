#include "symbols.h"
#include "te_probe.h"
#include "util.h"

/* symbols.h: how a match distance is coded. The match finder stays one short of the window. */
void probe_dist_symbols(te_probe *p) {
  int dist = (int)te_draw_int(p, "dist", 1, ZOPFLI_WINDOW_SIZE - 1);
  int symbol = ZopfliGetDistSymbol(dist);
  te_emit_int(p, "symbol", symbol);
  te_emit_int(p, "extra_bits", ZopfliGetDistExtraBits(dist));
  te_emit_int(p, "extra_value", ZopfliGetDistExtraBitsValue(dist));
  te_emit_int(p, "symbol_extra_bits", ZopfliGetDistSymbolExtraBits(symbol));
}
