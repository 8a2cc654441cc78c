#include "block.h"
#include "draws.h"

#define MAX_LEN 2048

void probe_block(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", MAX_LEN);
  unsigned level = (unsigned)te_draw_int(p, "level", 1, WR_MAX_LEVEL);
  size_t window = draw_window(p);
  if (data.len == 0) {
    te_skip(p);
    return;
  }

  wr_buffer payload = WR_BUFFER_INIT;
  wr_block_pack(data.data, data.len, level, window, &payload);
  te_emit_bytes(p, "payload", payload.data, payload.len);

  /* A damaged frame can give the reader another payload, or another window. */
  if (te_draw_int(p, "flip", 0, 1)) draw_flip(p, &payload);
  if (te_draw_int(p, "new_window", 0, 1)) window = draw_window(p);
  uint8_t out[MAX_LEN];
  wr_status status = wr_block_unpack(payload.data, payload.len, window, out, data.len);
  te_emit_int(p, "status", status);
  if (status == WR_OK) te_emit_bytes(p, "out", out, data.len);
  wr_buffer_free(&payload);
}
