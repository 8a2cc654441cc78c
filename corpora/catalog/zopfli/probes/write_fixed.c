#include "deflate_part.h"
#include "te_probe.h"

/* deflate.c: writing a block with the fixed tree. */
void probe_write_fixed(te_probe *p) {
  emit_deflate_part(p, 1, 40000);
}
