#include "deflate.h"
#include "options.h"
#include "te_probe.h"

/* Inputs within a byte of filling whole stored blocks or master blocks. A bytes draw almost never
   has such a length, and storing keeps them cheap. */
void probe_block_limits(te_probe *p) {
  int64_t limit = te_draw_int(p, "master", 0, 1) ? ZOPFLI_MASTER_BLOCK_SIZE : 65535;
  int64_t blocks = te_draw_int(p, "blocks", 1, 2);
  int64_t over = te_draw_int(p, "over", -1, 1);
  int final = (int)te_draw_int(p, "final", 0, 1);
  size_t len = (size_t)(limit * blocks + over);
  unsigned char *in = malloc(len);
  /* The period divides neither limit, so a block copied from the wrong place shows. */
  for (size_t i = 0; i < len; i++) in[i] = (unsigned char)(i % 251);
  ZopfliOptions options = quick_options();
  unsigned char *out = NULL, bit = 0;
  size_t size = 0;
  ZopfliDeflate(&options, 0, final, in, len, &bit, &out, &size);
  te_emit_bytes(p, "out", out, size);
  free(out);
  free(in);
}
