#include "options.h"
#include "te_probe.h"
#include "zopfli.h"

/* The compressed bytes in each format, for inputs up to a little over one master block. The
   defaults are emitted because the drawn options replace them. */
void probe_compress(te_probe *p) {
  static const ZopfliFormat formats[] = {ZOPFLI_FORMAT_DEFLATE, ZOPFLI_FORMAT_ZLIB,
                                         ZOPFLI_FORMAT_GZIP};
  te_bytes in = te_draw_bytes(p, "in", 1010000);
  ZopfliFormat format = formats[te_draw_int(p, "format", 0, 2)];
  ZopfliOptions options = draw_options(p, in.len);
  unsigned char *out = NULL;
  size_t size = 0;
  ZopfliCompress(&options, format, in.data, in.len, &out, &size);
  te_emit_bytes(p, "out", out, size);
  free(out);
  emit_default_options(p);
}
