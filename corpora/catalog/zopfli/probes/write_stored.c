#include "deflate_part.h"
#include "te_probe.h"

/* deflate.c: writing stored blocks, which hold at most 65535 bytes each. */
void probe_write_stored(te_probe *p) {
  emit_deflate_part(p, 0, 200000);
}
