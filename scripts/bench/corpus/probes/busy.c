#include "te_probe.h"
#include "work.h"

void probe_busy(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 63);
  te_emit_int(p, "hash", (int64_t)work_busy(in.data, in.len));
}
