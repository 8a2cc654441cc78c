#include "caller.h"

#define KEYS 2000

enum { PUT_RUN, GET_RUN, REMOVE_RUN, AGE_AND_SWEEP };

static void call_on_run(caller *c, int64_t round) {
  int64_t number = te_draw_int(c->p, "first", 0, KEYS - 1);
  int64_t stride = te_draw_int(c->p, "stride", 1, KEYS - 1);
  int64_t length = te_draw_int(c->p, "length", 1, 600);
  larder_item item = draw_item(c->p, NO_BYTES, c->max_charge, c->max_ttl);
  for (; length > 0; length--, number = (number + stride) % KEYS) {
    key_buffer buffer;
    item.key = numbered_key(&buffer, "k", number);
    if (round == PUT_RUN) te_emit_int(c->p, "put", larder_put(c->cache, &item, LARDER_SET, NULL));
    if (round == GET_RUN) te_emit_int(c->p, "get", larder_get(c->cache, item.key, NULL));
    if (round == REMOVE_RUN) te_emit_int(c->p, "remove", larder_remove(c->cache, item.key));
  }
}

/* Entries come and go by the hundred, with single calls in between, which find a deep tree and a table in mid-resize. */
void probe_crowd(te_probe *p) {
  caller c = {.p = p, .last_key = KEYS - 1, .max_charge = 4, .max_capacity = 3 * KEYS, .max_ttl = 6};
  if (!open_cache(&c, (size_t)te_draw_int(p, "slots", KEYS / 4, KEYS))) return;
  call_on_run(&c, PUT_RUN);
  for (int64_t rounds = te_draw_int(p, "rounds", 0, 8); rounds > 0; rounds--) {
    for (int64_t calls = te_draw_int(p, "calls", 0, 20); calls > 0; calls--) make_call(&c);
    int64_t round = te_draw_int(p, "round", PUT_RUN, AGE_AND_SWEEP);
    if (round == AGE_AND_SWEEP) {
      larder_tick(c.cache, (uint32_t)te_draw_int(p, "ticks", 0, c.max_ttl));
      sweep(&c);
    } else {
      call_on_run(&c, round);
    }
  }
  close_cache(&c);
}
