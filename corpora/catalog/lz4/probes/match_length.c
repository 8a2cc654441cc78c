#include <lz4.c>

#include "te_probe.h"

/* How far two places in a buffer agree, which is static. */
void probe_match_length(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 256);
  int64_t later = te_draw_int(p, "later", 0, (int64_t)in.len);
  int64_t earlier = te_draw_int(p, "earlier", 0, later);
  te_emit_int(p, "length", LZ4_count(in.data + later, in.data + earlier, in.data + in.len));
}
