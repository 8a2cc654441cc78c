#include "packed.h"

/* lzf_c.c, with room to spare. */
void probe_pack(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 1024);
  Packed out = pack(in, ample_room(in.len));
  te_emit_bytes(p, "out", out.data, out.len);
  free(out.data);
}
