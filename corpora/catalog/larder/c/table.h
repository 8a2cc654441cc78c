/* An intrusive chained hash table that resizes a few buckets at a time. The top bits of a hash choose its bucket and
 * chains are sorted, so nodes lie in order of hash, the older first among equals, whatever the size. */
#ifndef LARDER_TABLE_H
#define LARDER_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct table_node {
  struct table_node *next;
  uint32_t hash;
} table_node;

typedef struct {
  table_node **heads;
  uint64_t span; /* how many hashes share a bucket */
} table_array;

typedef struct {
  table_array current, coming; /* `coming` has heads only during a resize */
  uint64_t frontier;           /* hashes below it have moved to `coming` */
  size_t count;
} table;

void table_init(table *t);
void table_destroy(table *t);
void table_insert(table *t, table_node *node, uint32_t hash);
void table_remove(table *t, table_node *node);
/* The first node that has this hash and that `matches` accepts. */
table_node *table_find(table *t, uint32_t hash, int (*matches)(table_node *node, void *context), void *context);
/* The first node whose hash is at least `hash`, and the node after `node`. NULL if there is none. */
table_node *table_from(table *t, uint64_t hash);
table_node *table_next(table *t, table_node *node);

#endif
