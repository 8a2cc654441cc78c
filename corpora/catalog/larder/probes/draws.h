/* Draws and emits that several probes share. */
#ifndef DRAWS_H
#define DRAWS_H

#include <stdio.h>

#include "larder.h"
#include "te_probe.h"

#define NO_BYTES ((larder_bytes){NULL, 0})

typedef struct {
  char text[LARDER_MAX_KEY];
} key_buffer;

static inline larder_bytes draw_bytes(te_probe *p, const char *name, size_t max) {
  te_bytes drawn = te_draw_bytes(p, name, max);
  return (larder_bytes){drawn.data, drawn.len};
}

static inline larder_collation draw_collation(te_probe *p) {
  larder_collation rules;
  rules.fold_case = te_draw_int(p, "fold_case", 0, 1);
  rules.numeric = te_draw_int(p, "numeric", 0, 1);
  rules.seed = (uint32_t)te_draw_int(p, "seed", 0, UINT32_MAX);
  return rules;
}

static inline larder_bytes numbered_key(key_buffer *buffer, const char *prefix, int64_t number) {
  int len = snprintf(buffer->text, sizeof buffer->text, "%s%d", prefix, (int)number);
  return (larder_bytes){(const uint8_t *)buffer->text, (size_t)len};
}

/* Mostly one of a few keys, so that calls meet, in spellings that some collations take for the same. */
static inline larder_bytes draw_key(te_probe *p, key_buffer *buffer, int64_t last_key) {
  int64_t spelling = te_draw_int(p, "spelling", 0, 9);
  if (spelling == 9) return draw_bytes(p, "key", LARDER_MAX_KEY + 1);
  const char *prefix = spelling == 8 ? "K" : spelling == 7 ? "k0" : "k";
  return numbered_key(buffer, prefix, te_draw_int(p, "key_number", 0, last_key));
}

static inline larder_item draw_item(te_probe *p, larder_bytes key, int64_t max_charge, int64_t max_ttl) {
  larder_item item = {.key = key};
  item.value = draw_bytes(p, "value", 48);
  item.charge = (uint32_t)te_draw_int(p, "charge", 0, max_charge);
  item.ttl = (uint32_t)te_draw_int(p, "ttl", 0, max_ttl);
  return item;
}

static inline void emit_entry(te_probe *p, const larder_entry *entry) {
  const larder_item *item = larder_read(entry);
  te_emit_bytes(p, "key", item->key.data, item->key.len);
  te_emit_bytes(p, "value", item->value.data, item->value.len);
  te_emit_int(p, "charge", item->charge);
  te_emit_int(p, "ttl", item->ttl);
}

static inline void emit_stats(te_probe *p, larder *cache) {
  larder_stats stats = larder_get_stats(cache);
  te_emit_int(p, "count", (int64_t)stats.count);
  te_emit_int(p, "slots", (int64_t)stats.slots);
  te_emit_int(p, "total_charge", (int64_t)stats.charge);
  te_emit_int(p, "hot_charge", (int64_t)stats.hot_charge);
  te_emit_int(p, "hits", (int64_t)stats.hits);
  te_emit_int(p, "misses", (int64_t)stats.misses);
}

#endif
