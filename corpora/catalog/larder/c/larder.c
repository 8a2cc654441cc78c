#include <stdlib.h>
#include <string.h>

#include "entry.h"

larder_status larder_open(const larder_options *options, larder **out) {
  if (options->slots == 0 || options->hot_percent > 100) return LARDER_BAD_OPTIONS;
  larder *cache = *out = must_calloc(1, sizeof *cache);
  cache->options = *options;
  slab_init(&cache->pool, sizeof(larder_entry), options->slots);
  table_init(&cache->hashes);
  for (int shelf = 0; shelf < SHELVES; shelf++) list_init(&cache->shelves[shelf]);
  list_init(&cache->cursors_at_end);
  return LARDER_OK;
}

void larder_close(larder *cache) {
  LIST_EACH(link, &cache->shelves[COLD]) free(container_of(link, larder_entry, by_age)->large);
  LIST_EACH(link, &cache->shelves[HOT]) free(container_of(link, larder_entry, by_age)->large);
  table_destroy(&cache->hashes);
  slab_destroy(&cache->pool);
  free(cache);
}

static void unref(larder *cache, larder_entry *entry) {
  if (--entry->refs > 0) return;
  free(entry->large);
  slab_give(&cache->pool, entry);
}

static void shelve(larder *cache, larder_entry *entry, shelf_id shelf) {
  entry->shelf = shelf;
  list_append(&cache->shelves[shelf], &entry->by_age);
  if (shelf == HOT) cache->hot_charge += entry->item.charge;
}

static void reshelve(larder *cache, larder_entry *entry, shelf_id shelf) {
  if (entry->shelf == HOT) cache->hot_charge -= entry->item.charge;
  list_unlink(&entry->by_age);
  shelve(cache, entry, shelf);
}

static void retire(larder *cache, larder_entry *entry, larder_reason reason, larder_entry *replacement) {
  rescue_cursors(cache, entry, replacement);
  table_remove(&cache->hashes, &entry->by_hash);
  tree_remove(&cache->keys, &entry->by_key);
  reshelve(cache, entry, LEAVING);
  entry->reason = reason;
}

static void evict_from(larder *cache, shelf_id shelf) {
  LIST_EACH(link, &cache->shelves[shelf]) {
    if (tree_sum_before(&cache->keys, NULL).charge <= cache->options.capacity) break;
    larder_entry *entry = container_of(link, larder_entry, by_age);
    if (entry->refs == 1) retire(cache, entry, LARDER_EVICTED, NULL);
  }
}

/* Ends every call that changes the cache. Only here is on_leave called, when every link is sound again. */
static void settle(larder *cache) {
  const larder_options *options = &cache->options;
  while (cache->hot_charge > (uint64_t)options->capacity * options->hot_percent / 100) {
    reshelve(cache, container_of(list_oldest(&cache->shelves[HOT]), larder_entry, by_age), COLD);
  }
  evict_from(cache, COLD);
  evict_from(cache, HOT);

  if (cache->reporting) return;
  cache->reporting = true;
  for (list_link *link; (link = list_oldest(&cache->shelves[LEAVING]));) {
    larder_entry *entry = container_of(link, larder_entry, by_age);
    list_unlink(link);
    if (options->on_leave) options->on_leave(cache, entry, entry->reason, options->leave_context);
    unref(cache, entry);
  }
  cache->reporting = false;
}

static bool expire_if_due(larder *cache, larder_entry *entry) {
  bool due = entry->item.ttl != 0 && cache->now - entry->born >= entry->item.ttl;
  if (due) retire(cache, entry, LARDER_EXPIRED, NULL);
  return due;
}

static int has_key(table_node *node, void *context) {
  query *wanted = context;
  return compare_keys(wanted->cache, container_of(node, larder_entry, by_hash)->item.key, wanted->key) == 0;
}

static larder_status look_up(larder *cache, larder_bytes key, larder_entry **found) {
  if (key.len == 0 || key.len > LARDER_MAX_KEY) return LARDER_BAD_KEY;
  uint32_t hash = cache->options.hash(key, cache->options.key_context);
  table_node *node = table_find(&cache->hashes, hash, has_key, &(query){cache, key});
  if (!node || expire_if_due(cache, container_of(node, larder_entry, by_hash))) return LARDER_MISSING;
  *found = container_of(node, larder_entry, by_hash);
  return LARDER_OK;
}

static void copy_item(larder_entry *entry, const larder_item *item) {
  size_t size = item->key.len + item->value.len;
  uint8_t *bytes = size <= sizeof entry->small ? entry->small : (entry->large = must_calloc(size, 1));
  entry->item = *item;
  entry->item.key.data = memcpy(bytes, item->key.data, item->key.len);
  entry->item.value.data = bytes + item->key.len;
  if (item->value.len) memcpy(bytes + item->key.len, item->value.data, item->value.len);
}

larder_status larder_put(larder *cache, const larder_item *item, larder_mode mode, larder_entry **held) {
  if (item->charge > cache->options.capacity) return LARDER_TOO_BIG;
  larder_entry *old = NULL, *entry;
  larder_status status = look_up(cache, item->key, &old);
  if (status == LARDER_OK && mode == LARDER_ADD) status = LARDER_EXISTS;
  if (status == LARDER_MISSING && mode != LARDER_UPDATE) status = LARDER_OK;
  if (status != LARDER_OK) goto done;
  if (!(entry = slab_take(&cache->pool))) {
    status = LARDER_NO_SLOT;
    goto done;
  }

  copy_item(entry, item);
  entry->refs = 1;
  entry->born = cache->now;
  list_init(&entry->cursors);
  table_insert(&cache->hashes, &entry->by_hash, cache->options.hash(item->key, cache->options.key_context));
  tree_insert_before(&cache->keys, lower_bound(cache, item->key), &entry->by_key, item->charge);
  shelve(cache, entry, old ? old->shelf : COLD);
  if (old) retire(cache, old, LARDER_REPLACED, entry);
  if (held) *held = larder_retain(entry);
done:
  settle(cache);
  return status;
}

larder_status larder_get(larder *cache, larder_bytes key, larder_entry **held) {
  larder_entry *entry;
  larder_status status = look_up(cache, key, &entry);
  if (status == LARDER_MISSING) cache->misses++;
  if (status == LARDER_OK) {
    cache->hits++;
    reshelve(cache, entry, HOT);
    if (held) *held = larder_retain(entry);
  }
  settle(cache);
  return status;
}

larder_status larder_remove(larder *cache, larder_bytes key) {
  larder_entry *entry;
  larder_status status = look_up(cache, key, &entry);
  if (status == LARDER_OK) retire(cache, entry, LARDER_REMOVED, NULL);
  settle(cache);
  return status;
}

size_t larder_sweep(larder *cache, size_t budget) {
  size_t expired = 0;
  table_node *node = table_from(&cache->hashes, cache->sweep_from);
  for (table_node *next; node && budget > 0; node = next) {
    next = table_next(&cache->hashes, node);
    if (next && next->hash != node->hash) budget--;
    expired += expire_if_due(cache, container_of(node, larder_entry, by_hash));
  }
  cache->sweep_from = node ? node->hash : 0;
  settle(cache);
  return expired;
}

void larder_resize(larder *cache, uint32_t capacity) {
  cache->options.capacity = capacity;
  settle(cache);
}

void larder_tick(larder *cache, uint32_t ticks) {
  cache->now += ticks;
}

larder_stats larder_get_stats(larder *cache) {
  tree_sum all = tree_sum_before(&cache->keys, NULL);
  return (larder_stats){all.count, cache->pool.used, all.charge, cache->hot_charge, cache->hits, cache->misses};
}

larder_entry *larder_retain(larder_entry *entry) {
  entry->refs++;
  return entry;
}

void larder_release(larder *cache, larder_entry *entry) {
  unref(cache, entry);
  settle(cache);
}

const larder_item *larder_read(const larder_entry *entry) {
  return &entry->item;
}

larder_status larder_recharge(larder *cache, larder_entry *entry, uint32_t charge) {
  if (entry->shelf == LEAVING) return LARDER_GONE;
  if (charge > cache->options.capacity) return LARDER_TOO_BIG;
  if (entry->shelf == HOT) cache->hot_charge += (uint64_t)charge - entry->item.charge;
  entry->item.charge = charge;
  tree_recharge(&cache->keys, &entry->by_key, charge);
  settle(cache);
  return LARDER_OK;
}

larder_status larder_rank(larder *cache, larder_entry *entry, size_t *rank) {
  if (entry->shelf == LEAVING) return LARDER_GONE;
  *rank = tree_sum_before(&cache->keys, &entry->by_key).count;
  return LARDER_OK;
}
