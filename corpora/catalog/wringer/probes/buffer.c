#include "buffer.h"
#include "te_probe.h"

void probe_buffer(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 12);
  uint32_t number = (uint32_t)te_draw_int(p, "number", 0, UINT32_MAX);

  wr_buffer written = WR_BUFFER_INIT;
  wr_put_varint(&written, number);
  wr_put_u32(&written, number);
  wr_put_bytes(&written, in.data, in.len);
  te_emit_bytes(p, "written", written.data, written.len);
  wr_buffer_free(&written);

  wr_reader reader = {in.data, in.len};
  uint32_t value;
  wr_status status = wr_get_varint(&reader, &value);
  te_emit_int(p, "varint_status", status);
  if (status != WR_OK) return;
  te_emit_int(p, "varint", value);

  status = wr_get_u32(&reader, &value);
  te_emit_int(p, "u32_status", status);
  if (status == WR_OK) te_emit_int(p, "u32", value);
}
