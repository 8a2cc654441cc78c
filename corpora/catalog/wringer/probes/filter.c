#include "filter.h"
#include "te_probe.h"

#define MAX_LEN 1024

void probe_filter(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", MAX_LEN);
  const wr_filter *filter = &wr_filters[te_draw_int(p, "filter", 0, WR_FILTER_COUNT - 1)];
  unsigned stride = (unsigned)te_draw_int(p, "stride", 1, WR_MAX_STRIDE);

  uint8_t out[MAX_LEN];
  filter->apply(out, data.data, data.len, stride);
  te_emit_bytes(p, "applied", out, data.len);
  filter->undo(out, data.data, data.len, stride);
  te_emit_bytes(p, "undone", out, data.len);
}
