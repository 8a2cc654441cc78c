/* A caller that holds entries and cursors of one cache and makes drawn calls on it, from within its callbacks too. */
#ifndef CALLER_H
#define CALLER_H

#include "draws.h"

#define HANDS 4
#define CURSORS 3

/* From PUT up, every number is a put, so that the cache fills. */
enum {
  GET, REMOVE, TICK, SWEEP, RESIZE, RELEASE, SHARE, INSPECT, RECHARGE, PUT_BACK, MEASURE, VISIT,
  REOPEN, SEEK, JUMP, FORWARD, BACKWARD, GRAB, REMOVE_AT, PUT, LAST_CALL = PUT + 5
};
enum { IGNORE, KEEP, CALL, KEEP_AND_CALL };

typedef struct {
  te_probe *p;
  int64_t last_key, max_charge, max_capacity, max_ttl;
  int64_t reactions; /* how many more callbacks may do anything but emit */
  larder_collation collation;
  size_t tail;
  larder *cache;
  larder_entry *hands[HANDS];
  larder_cursor cursors[CURSORS];
} caller;

static void make_call(caller *c);

/* An order of the caller's own: falling, by the last few bytes read backwards. Its hash collides all the time. */
static int compare_tails(larder_bytes a, larder_bytes b, void *context) {
  for (size_t i = 1; i <= *(size_t *)context; i++) {
    int x = i <= a.len ? a.data[a.len - i] : -1, y = i <= b.len ? b.data[b.len - i] : -1;
    if (x != y) return y - x;
  }
  return 0;
}

static uint32_t hash_tail(larder_bytes key, void *context) {
  (void)context;
  return (key.data[key.len - 1] & 15u) * 0x11111111u;
}

/* Releasing may call back, so the hand is filled first. */
static void hold(caller *c, int64_t hand, larder_entry *entry) {
  larder_entry *old = c->hands[hand];
  c->hands[hand] = entry;
  if (old) larder_release(c->cache, old);
}

static int64_t draw_hand(caller *c) {
  return te_draw_int(c->p, "hand", 0, HANDS - 1);
}

static void react(caller *c, larder_entry *entry) {
  emit_entry(c->p, entry);
  if (c->reactions == 0) return;
  int64_t reaction = te_draw_int(c->p, "reaction", IGNORE, KEEP_AND_CALL);
  if (reaction != IGNORE) c->reactions--;
  if (reaction == KEEP || reaction == KEEP_AND_CALL) hold(c, draw_hand(c), larder_retain(entry));
  if (reaction == CALL || reaction == KEEP_AND_CALL) make_call(c);
}

static void on_leave(larder *cache, larder_entry *entry, larder_reason reason, void *context) {
  caller *c = context;
  (void)cache;
  te_emit_int(c->p, "reason", reason);
  react(c, entry);
}

typedef struct {
  caller *c;
  int64_t left;
} visit;

static bool on_visit(larder *cache, larder_entry *entry, void *context) {
  visit *v = context;
  (void)cache;
  react(v->c, entry);
  return --v->left > 0;
}

static void put(caller *c, const larder_item *item) {
  larder_mode mode = (larder_mode)te_draw_int(c->p, "mode", LARDER_SET, LARDER_UPDATE);
  bool keep = te_draw_int(c->p, "keep", 0, 3) == 3;
  larder_entry *entry = NULL;
  te_emit_int(c->p, "put", larder_put(c->cache, item, mode, keep ? &entry : NULL));
  if (entry) hold(c, draw_hand(c), entry);
}

static void get(caller *c, larder_bytes key) {
  bool keep = te_draw_int(c->p, "keep", 0, 1);
  larder_entry *entry = NULL;
  te_emit_int(c->p, "get", larder_get(c->cache, key, keep ? &entry : NULL));
  if (!entry) return;
  emit_entry(c->p, entry);
  hold(c, draw_hand(c), entry);
}

static void sweep(caller *c) {
  size_t budget = (size_t)te_draw_int(c->p, "budget", 0, c->last_key + 1);
  te_emit_int(c->p, "swept", (int64_t)larder_sweep(c->cache, budget));
}

static void call_on_hand(caller *c, int64_t call) {
  int64_t hand = draw_hand(c);
  larder_entry *entry = c->hands[hand];
  if (!entry) return;
  if (call == RELEASE) hold(c, hand, NULL);
  if (call == SHARE) hold(c, draw_hand(c), larder_retain(entry));
  if (call == PUT_BACK) put(c, larder_read(entry));
  if (call == RECHARGE) {
    uint32_t charge = (uint32_t)te_draw_int(c->p, "charge", 0, c->max_charge);
    te_emit_int(c->p, "recharge", larder_recharge(c->cache, entry, charge));
  }
  if (call == INSPECT) {
    size_t rank;
    emit_entry(c->p, entry);
    larder_status status = larder_rank(c->cache, entry, &rank);
    te_emit_int(c->p, "rank_status", status);
    if (status == LARDER_OK) te_emit_int(c->p, "rank", (int64_t)rank);
  }
}

static larder_bytes draw_bound(caller *c, key_buffer *buffer) {
  return te_draw_int(c->p, "bounded", 0, 2) ? draw_key(c->p, buffer, c->last_key) : NO_BYTES;
}

static void call_on_range(caller *c, int64_t call) {
  key_buffer buffers[2];
  larder_bytes low = draw_bound(c, &buffers[0]);
  larder_bytes high = draw_bound(c, &buffers[1]);
  if (call == VISIT) {
    visit v = {c, te_draw_int(c->p, "visits", 1, 12)};
    te_emit_int(c->p, "visit", larder_visit(c->cache, low, high, on_visit, &v));
    return;
  }
  size_t count;
  uint64_t charge;
  larder_status status = larder_measure(c->cache, low, high, &count, &charge);
  te_emit_int(c->p, "measure", status);
  if (status != LARDER_OK) return;
  te_emit_int(c->p, "range_count", (int64_t)count);
  te_emit_int(c->p, "range_charge", (int64_t)charge);
}

static void call_on_cursor(caller *c, int64_t call) {
  key_buffer buffer;
  larder_cursor *cursor = &c->cursors[te_draw_int(c->p, "cursor", 0, CURSORS - 1)];
  if (call == REOPEN) {
    larder_cursor_close(cursor);
    larder_cursor_open(cursor, c->cache);
  }
  if (call == SEEK) larder_cursor_seek(cursor, draw_bound(c, &buffer));
  if (call == JUMP) larder_cursor_jump(cursor, (size_t)te_draw_int(c->p, "rank", 0, c->last_key + 1));
  if (call == FORWARD || call == BACKWARD) larder_cursor_step(cursor, call == FORWARD);

  larder_entry *entry = larder_cursor_entry(cursor);
  te_emit_int(c->p, "on_entry", entry != NULL);
  if (!entry) return;
  emit_entry(c->p, entry);
  if (call == GRAB) hold(c, draw_hand(c), larder_retain(entry));
  if (call == REMOVE_AT) te_emit_int(c->p, "remove", larder_remove(c->cache, larder_read(entry)->key));
}

static void make_call(caller *c) {
  te_probe *p = c->p;
  key_buffer buffer;
  int64_t call = te_draw_int(p, "call", GET, LAST_CALL);
  if (call == GET) get(c, draw_key(p, &buffer, c->last_key));
  if (call == REMOVE) te_emit_int(p, "remove", larder_remove(c->cache, draw_key(p, &buffer, c->last_key)));
  if (call == TICK) larder_tick(c->cache, (uint32_t)te_draw_int(p, "ticks", 0, c->max_ttl));
  if (call == SWEEP) sweep(c);
  if (call == RESIZE) larder_resize(c->cache, (uint32_t)te_draw_int(p, "capacity", 0, c->max_capacity));
  if (call >= RELEASE && call <= PUT_BACK) call_on_hand(c, call);
  if (call == MEASURE || call == VISIT) call_on_range(c, call);
  if (call >= REOPEN && call <= REMOVE_AT) call_on_cursor(c, call);
  if (call >= PUT) {
    larder_item item = draw_item(p, draw_key(p, &buffer, c->last_key), c->max_charge, c->max_ttl);
    put(c, &item);
  }
  emit_stats(p, c->cache);
}

/* Draws the options that are not given, and says whether the cache opened. */
static bool open_cache(caller *c, size_t slots) {
  larder_options options = {.slots = slots, .leave_context = c};
  options.capacity = (uint32_t)te_draw_int(c->p, "capacity", 0, c->max_capacity);
  options.hot_percent = (uint32_t)te_draw_int(c->p, "hot_percent", 0, 101);
  options.on_leave = te_draw_int(c->p, "listens", 0, 7) ? on_leave : NULL;
  c->reactions = te_draw_int(c->p, "reactions", 0, 40);
  if (te_draw_int(c->p, "own_order", 0, 3) == 3) {
    c->tail = (size_t)te_draw_int(c->p, "tail", 1, 3);
    options.compare = compare_tails;
    options.hash = hash_tail;
    options.key_context = &c->tail;
  } else {
    c->collation = draw_collation(c->p);
    options.compare = larder_collate;
    options.hash = larder_collate_hash;
    options.key_context = &c->collation;
  }

  larder_status status = larder_open(&options, &c->cache);
  te_emit_int(c->p, "open", status);
  if (status != LARDER_OK) return false;
  for (int i = 0; i < CURSORS; i++) larder_cursor_open(&c->cursors[i], c->cache);
  return true;
}

/* Shows what is left: in the order of its keys, and then in that of its eviction. */
static void close_cache(caller *c) {
  c->reactions = 0;
  for (int i = 0; i < HANDS; i++) hold(c, i, NULL);
  for (int i = 0; i < CURSORS; i++) larder_cursor_close(&c->cursors[i]);
  te_emit_int(c->p, "visit", larder_visit(c->cache, NO_BYTES, NO_BYTES, on_visit, &(visit){c, INT64_MAX}));
  larder_resize(c->cache, 0);
  emit_stats(c->p, c->cache);
  larder_close(c->cache);
}

#endif
