#include "draws.h"

void probe_compress(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", MAX_DATA);
  /* Draws favour the ends of a range, so a value from the middle keeps bad options rare. */
  int slack = te_draw_int(p, "slack_if_5", 0, 9) == 5;
  wr_options options = draw_options(p, slack);

  wr_buffer frame = WR_BUFFER_INIT;
  wr_status status = wr_compress(data.data, data.len, &options, &frame);
  te_emit_int(p, "status", status);
  if (status == WR_OK) te_emit_bytes(p, "frame", frame.data, frame.len);
  wr_buffer_free(&frame);
}
