#include "checksum.h"
#include "te_probe.h"

void probe_checksum(te_probe *p) {
  te_bytes first = te_draw_bytes(p, "first", 1024);
  te_bytes second = te_draw_bytes(p, "second", 64);

  wr_checksum sum;
  wr_checksum_init(&sum);
  wr_checksum_update(&sum, first.data, first.len);
  te_emit_int(p, "after_first", wr_checksum_value(&sum));
  wr_checksum_update(&sum, second.data, second.len);
  te_emit_int(p, "after_second", wr_checksum_value(&sum));
}
