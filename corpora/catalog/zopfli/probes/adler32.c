#include <zlib_container.c>

#include "te_probe.h"

/* zlib_container.c: the checksum, which is static. Its sums overflow on long inputs unless they are
   reduced in time. */
void probe_adler32(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 70000);
  te_emit_int(p, "adler32", adler32(in.data, in.len));
}
