#include "table.h"

#include <stdlib.h>

#include "slab.h"

#define HASHES ((uint64_t)UINT32_MAX + 1)
#define MIN_BUCKETS 4
#define STEPS_PER_CHANGE 3

static table_array new_array(size_t buckets) {
  return (table_array){must_calloc(buckets, sizeof(table_node *)), HASHES / buckets};
}

void table_init(table *t) {
  *t = (table){.current = new_array(MIN_BUCKETS)};
}

void table_destroy(table *t) {
  free(t->current.heads);
  free(t->coming.heads);
}

static table_array *array_of(table *t, uint64_t hash) {
  return hash < t->frontier ? &t->coming : &t->current;
}

/* The link to the first node of the chain for `hash` that is at or above `floor`. */
static table_node **link_to(table *t, uint64_t hash, uint64_t floor) {
  table_array *array = array_of(t, hash);
  table_node **link = &array->heads[hash / array->span];
  while (*link && (*link)->hash < floor) link = &(*link)->next;
  return link;
}

static void chain(table *t, table_node *node) {
  table_node **link = link_to(t, node->hash, (uint64_t)node->hash + 1);
  node->next = *link;
  *link = node;
}

/* Advances by one bucket of the smaller array, so that the frontier never cuts a bucket of either. */
static void migrate(table *t) {
  uint64_t hash = t->frontier;
  t->frontier += t->current.span > t->coming.span ? t->current.span : t->coming.span;
  for (; hash < t->frontier; hash += t->current.span) {
    for (table_node *node = t->current.heads[hash / t->current.span], *next; node; node = next) {
      next = node->next;
      chain(t, node);
    }
  }
  if (t->frontier < HASHES) return;
  free(t->current.heads);
  *t = (table){.current = t->coming, .count = t->count};
}

static void maintain(table *t) {
  size_t buckets = HASHES / t->current.span;
  if (t->coming.heads) {
    for (int step = 0; step < STEPS_PER_CHANGE && t->coming.heads; step++) migrate(t);
  } else if (t->count > buckets) {
    t->coming = new_array(buckets * 2);
  } else if (buckets > MIN_BUCKETS && t->count < buckets / 4) {
    t->coming = new_array(buckets / 2);
  }
}

void table_insert(table *t, table_node *node, uint32_t hash) {
  node->hash = hash;
  chain(t, node);
  t->count++;
  maintain(t);
}

void table_remove(table *t, table_node *node) {
  table_node **link = link_to(t, node->hash, node->hash);
  while (*link != node) link = &(*link)->next;
  *link = node->next;
  t->count--;
  maintain(t);
}

table_node *table_find(table *t, uint32_t hash, int (*matches)(table_node *node, void *context), void *context) {
  for (table_node *node = *link_to(t, hash, hash); node && node->hash == hash; node = node->next) {
    if (matches(node, context)) return node;
  }
  return NULL;
}

table_node *table_from(table *t, uint64_t hash) {
  for (; hash < HASHES; hash = (hash | (array_of(t, hash)->span - 1)) + 1) {
    table_node *node = *link_to(t, hash, hash);
    if (node) return node;
  }
  return NULL;
}

table_node *table_next(table *t, table_node *node) {
  return node->next ? node->next : table_from(t, (uint64_t)node->hash + 1);
}
