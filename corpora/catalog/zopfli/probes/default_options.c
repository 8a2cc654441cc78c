#include "options.h"
#include "te_probe.h"

/* util.c: the defaults that affect the output. */
void probe_default_options(te_probe *p) {
  emit_default_options(p);
}
