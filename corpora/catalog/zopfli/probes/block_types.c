#include "deflate.h"
#include "options.h"
#include "te_probe.h"

/* The bytes from ZopfliDeflate for each block type and final flag. An earlier call on the first few
   bytes can leave the stream in the middle of a byte. */
void probe_block_types(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 70000);
  int btype = (int)te_draw_int(p, "btype", 0, 2);
  int final = (int)te_draw_int(p, "final", 0, 1);
  size_t earlier = (size_t)te_draw_int(p, "earlier_bytes", 0, in.len < 8 ? in.len : 8);
  ZopfliOptions options = draw_options(p, in.len);
  unsigned char *out = NULL, bit = 0;
  size_t size = 0;
  if (earlier) ZopfliDeflate(&options, 1, 0, in.data, earlier, &bit, &out, &size);
  ZopfliDeflate(&options, btype, final, in.data, in.len, &bit, &out, &size);
  te_emit_bytes(p, "out", out, size);
  te_emit_int(p, "next_bit", bit);
  free(out);
}
