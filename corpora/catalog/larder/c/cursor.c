#include "entry.h"

static int is_below(tree_node *node, void *context) {
  query *bound = context;
  return bound->key.len > 0 && compare_keys(bound->cache, entry_at(node)->item.key, bound->key) < 0;
}

tree_node *lower_bound(larder *cache, larder_bytes key) {
  return tree_seek(&cache->keys, is_below, &(query){cache, key});
}

/* Each cursor is on a list of its entry's, so that an entry can leave without a search for them. */
static void place(larder_cursor *cursor, larder_entry *entry, bool adrift) {
  list_unlink(&cursor->link);
  list_append(entry ? &entry->cursors : &cursor->cache->cursors_at_end, &cursor->link);
  cursor->entry = entry;
  cursor->adrift = adrift;
}

void rescue_cursors(larder *cache, larder_entry *entry, larder_entry *replacement) {
  LIST_EACH(link, &entry->cursors) {
    larder_cursor *cursor = container_of(link, larder_cursor, link);
    if (replacement) place(cursor, replacement, cursor->adrift);
    else place(cursor, entry_at(tree_step(&cache->keys, &entry->by_key, TREE_RIGHT)), true);
  }
}

void larder_cursor_open(larder_cursor *cursor, larder *cache) {
  *cursor = (larder_cursor){.cache = cache};
  list_append(&cache->cursors_at_end, &cursor->link);
}

void larder_cursor_close(larder_cursor *cursor) {
  list_unlink(&cursor->link);
}

void larder_cursor_seek(larder_cursor *cursor, larder_bytes key) {
  place(cursor, entry_at(lower_bound(cursor->cache, key)), false);
}

void larder_cursor_jump(larder_cursor *cursor, size_t rank) {
  place(cursor, entry_at(tree_select(&cursor->cache->keys, rank)), false);
}

void larder_cursor_step(larder_cursor *cursor, bool forward) {
  tree_node *node = cursor->entry ? &cursor->entry->by_key : NULL;
  if (!forward || !cursor->adrift) node = tree_step(&cursor->cache->keys, node, forward ? TREE_RIGHT : TREE_LEFT);
  place(cursor, entry_at(node), false);
}

larder_entry *larder_cursor_entry(const larder_cursor *cursor) {
  return cursor->adrift ? NULL : cursor->entry;
}

static bool is_backwards(larder *cache, larder_bytes low, larder_bytes high) {
  return low.len > 0 && high.len > 0 && compare_keys(cache, low, high) > 0;
}

larder_status larder_measure(larder *cache, larder_bytes low, larder_bytes high, size_t *count, uint64_t *charge) {
  if (is_backwards(cache, low, high)) return LARDER_BAD_RANGE;
  tree_sum start = tree_sum_before(&cache->keys, lower_bound(cache, low));
  tree_sum end = tree_sum_before(&cache->keys, high.len > 0 ? lower_bound(cache, high) : NULL);
  *count = end.count - start.count;
  *charge = end.charge - start.charge;
  return LARDER_OK;
}

larder_status larder_visit(larder *cache, larder_bytes low, larder_bytes high, larder_visitor *visitor, void *context) {
  if (is_backwards(cache, low, high)) return LARDER_BAD_RANGE;
  bool go_on = true;
  larder_cursor cursor;
  larder_cursor_open(&cursor, cache);
  for (larder_cursor_seek(&cursor, low); go_on && cursor.entry; larder_cursor_step(&cursor, true)) {
    larder_entry *entry = cursor.entry;
    if (high.len > 0 && compare_keys(cache, entry->item.key, high) >= 0) break;
    go_on = visitor(cache, larder_retain(entry), context);
    larder_release(cache, entry);
  }
  larder_cursor_close(&cursor);
  return go_on ? LARDER_OK : LARDER_STOPPED;
}
