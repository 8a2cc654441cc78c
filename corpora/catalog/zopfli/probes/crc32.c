#include <gzip_container.c>

#include "te_probe.h"

/* gzip_container.c: the checksum, which is static. */
void probe_crc32(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 8192);
  te_emit_int(p, "crc32", (int64_t)CRC(in.data, in.len));
}
