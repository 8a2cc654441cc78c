#include "packed.h"

/* The compressed bytes, and then whether a buffer of about their size, or a smaller one, will do. */
void probe_compress(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  Packed roomy = pack(in, ample_room(in.len));
  te_emit_bytes(p, "out", roomy.data, roomy.len);

  int64_t most = (int64_t)roomy.len + 5;
  int64_t least = te_draw_int(p, "close", 0, 1) && most > 8 ? most - 8 : 0;
  Packed tight = pack(in, (size_t)te_draw_int(p, "room", least, most));
  te_emit_bytes(p, "tight_out", tight.data, tight.len);
  free(roomy.data);
  free(tight.data);
}
