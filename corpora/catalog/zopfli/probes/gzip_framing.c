#include "gzip_container.h"
#include "options.h"
#include "te_probe.h"

/* gzip_container.c: the header and trailer. The stream between them is emitted too, or this probe
   would vouch for lines that it reaches but does not observe. */
void probe_gzip_framing(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 70000);
  ZopfliOptions options = quick_options();
  unsigned char *out = NULL;
  size_t size = 0;
  ZopfliGzipCompress(&options, in.data, in.len, &out, &size);
  te_emit_bytes(p, "out", out, size);
  free(out);
}
