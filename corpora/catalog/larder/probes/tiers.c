#include "draws.h"

#define LAST_KEY 15

enum { STORE, FETCH, AGE };

typedef struct {
  te_probe *p;
  larder *back;
} spillway;

static void spill(larder *front, larder_entry *entry, larder_reason reason, void *context) {
  spillway *way = context;
  (void)front;
  if (reason != LARDER_EVICTED) return;
  te_emit_int(way->p, "spill", larder_put(way->back, larder_read(entry), LARDER_SET, NULL));
}

static larder *open_tier(te_probe *p, larder_collation *rules, spillway *way) {
  larder_options options = {.compare = larder_collate, .hash = larder_collate_hash, .key_context = rules};
  *rules = draw_collation(p);
  options.capacity = (uint32_t)te_draw_int(p, "capacity", 0, 30);
  options.hot_percent = (uint32_t)te_draw_int(p, "hot_percent", 0, 100);
  options.slots = (size_t)te_draw_int(p, "slots", 1, 20);
  options.on_leave = way ? spill : NULL;
  options.leave_context = way;
  larder *cache;
  larder_open(&options, &cache);
  return cache;
}

/* Two caches at once, each with its own order. What the front evicts goes to the back, and a hit there brings it back. */
void probe_tiers(te_probe *p) {
  larder_collation rules[2];
  larder *back = open_tier(p, &rules[0], NULL);
  spillway way = {p, back};
  larder *front = open_tier(p, &rules[1], &way);

  for (int64_t calls = te_draw_int(p, "calls", 0, 80); calls > 0; calls--) {
    key_buffer buffer;
    int64_t call = te_draw_int(p, "call", STORE, AGE);
    if (call == AGE) larder_tick(te_draw_int(p, "front", 0, 1) ? front : back, 1);
    if (call == STORE) {
      larder_item item = draw_item(p, draw_key(p, &buffer, LAST_KEY), 8, 8);
      te_emit_int(p, "put", larder_put(front, &item, LARDER_SET, NULL));
    }
    if (call == FETCH) {
      larder_bytes key = draw_key(p, &buffer, LAST_KEY);
      larder_entry *entry;
      larder_status status = larder_get(front, key, NULL);
      te_emit_int(p, "get", status);
      if (status != LARDER_MISSING || larder_get(back, key, &entry) != LARDER_OK) continue;
      te_emit_int(p, "promote", larder_put(front, larder_read(entry), LARDER_ADD, NULL));
      emit_entry(p, entry);
      larder_release(back, entry);
    }
  }
  emit_stats(p, front);
  emit_stats(p, back);
  larder_close(front);
  larder_close(back);
}
