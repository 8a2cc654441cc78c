#include "caller.h"

/* Any sequence of calls on a few keys. Charges and times are small, so that limits are met exactly, or else vast. */
void probe_calls(te_probe *p) {
  caller c = {.p = p, .max_charge = 8, .max_capacity = 120, .max_ttl = 12};
  if (te_draw_int(p, "vast", 0, 7) == 7) c.max_charge = c.max_capacity = c.max_ttl = UINT32_MAX;
  c.last_key = te_draw_int(p, "last_key", 0, 40);
  if (!open_cache(&c, (size_t)te_draw_int(p, "slots", 0, 64))) return;
  for (int64_t calls = te_draw_int(p, "calls", 0, 300); calls > 0; calls--) make_call(&c);
  close_cache(&c);
}
