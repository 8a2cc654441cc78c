/* What the cache and its cursors share. */
#ifndef LARDER_ENTRY_H
#define LARDER_ENTRY_H

#include "larder.h"
#include "slab.h"
#include "table.h"
#include "tree.h"

typedef enum { COLD, HOT, LEAVING, SHELVES } shelf_id;

struct larder_entry {
  larder_item item; /* its key and value lie in `small` if they fit, or else in `large` */
  list_link by_age;
  table_node by_hash;
  tree_node by_key;
  list_link cursors;
  shelf_id shelf;
  larder_reason reason;
  size_t refs; /* one is the cache's own, until on_leave has been told */
  uint64_t born;
  uint8_t *large, small[32];
};

struct larder {
  larder_options options;
  slab pool;
  table hashes;
  tree keys;
  list_link shelves[SHELVES], cursors_at_end;
  uint64_t now, hot_charge, hits, misses;
  uint32_t sweep_from;
  bool reporting;
};

/* The context of a search in the table or the tree. */
typedef struct {
  larder *cache;
  larder_bytes key;
} query;

static inline int compare_keys(larder *cache, larder_bytes a, larder_bytes b) {
  return cache->options.compare(a, b, cache->options.key_context);
}

static inline larder_entry *entry_at(tree_node *node) {
  return node ? container_of(node, larder_entry, by_key) : NULL;
}

tree_node *lower_bound(larder *cache, larder_bytes key);
/* Hands the cursors of an entry that is about to leave to its replacement or, without one, sets them adrift. */
void rescue_cursors(larder *cache, larder_entry *entry, larder_entry *replacement);

#endif
