/* larder: a cache that keeps its keys in order.
 *
 * An entry starts cold, and a hit makes it hot. The oldest hot entries cool again while the hot ones exceed their share
 * of the capacity. While all exceed the capacity, the oldest that nobody holds is evicted, cold before hot.
 * An entry that has outlived its ttl stays, and counts, until a put, get, remove or sweep comes upon it. */
#ifndef LARDER_H
#define LARDER_H

#include <stdbool.h>
#include <stdint.h>

#include "list.h"

#define LARDER_MAX_KEY 24

typedef struct larder larder;
typedef struct larder_entry larder_entry;

/* The numbers are public: new ones go at the end. */
typedef enum {
  LARDER_OK, LARDER_BAD_OPTIONS, LARDER_BAD_KEY, LARDER_BAD_RANGE, LARDER_TOO_BIG,
  LARDER_EXISTS, LARDER_MISSING, LARDER_NO_SLOT, LARDER_GONE, LARDER_STOPPED
} larder_status;
typedef enum { LARDER_EVICTED, LARDER_EXPIRED, LARDER_REPLACED, LARDER_REMOVED } larder_reason;
typedef enum { LARDER_SET, LARDER_ADD, LARDER_UPDATE } larder_mode;

typedef struct {
  const uint8_t *data;
  size_t len;
} larder_bytes;

typedef struct {
  larder_bytes key, value; /* a key has 1 to LARDER_MAX_KEY bytes */
  uint32_t charge, ttl;    /* its part of the capacity, and how many ticks it lives, or 0 for ever */
} larder_item;

typedef struct {
  uint32_t capacity, hot_percent;
  size_t slots; /* at least 1. An entry has one until it has left, been reported and lost its last holder */
  /* Keys that compare equal must hash alike. How often these two are called is not specified. */
  int (*compare)(larder_bytes a, larder_bytes b, void *context);
  uint32_t (*hash)(larder_bytes key, void *context);
  void *key_context;
  /* Optional. Told of each entry that left, in order, just before the call that caused it returns. It may retain the
   * entry and call anything but larder_close. It never nests: what leaves meanwhile waits its turn. */
  void (*on_leave)(larder *cache, larder_entry *entry, larder_reason reason, void *context);
  void *leave_context;
} larder_options;

typedef struct {
  size_t count, slots;
  uint64_t charge, hot_charge, hits, misses;
} larder_stats;

larder_status larder_open(const larder_options *options, larder **cache);
/* Reports nothing to on_leave. Release every entry and close every cursor first. */
void larder_close(larder *cache);
void larder_resize(larder *cache, uint32_t capacity);
void larder_tick(larder *cache, uint32_t ticks);
larder_stats larder_get_stats(larder *cache);

/* Copies the item into a new entry, which takes a slot even to replace another, and is hot if that one was.
 * On success, and if `held` is not NULL, put and get leave there an entry that the caller must release. */
larder_status larder_put(larder *cache, const larder_item *item, larder_mode mode, larder_entry **held);
larder_status larder_get(larder *cache, larder_bytes key, larder_entry **held);
larder_status larder_remove(larder *cache, larder_bytes key);
/* Expires what is due among the next `budget` distinct hashes, in rising order and the older first among equals, and
 * returns how many. It stops after the highest, and the next sweep starts again from the lowest. */
size_t larder_sweep(larder *cache, size_t budget);

/* An entry that is held is never evicted. It can leave in other ways, and is then still readable, but LARDER_GONE. */
larder_entry *larder_retain(larder_entry *entry);
void larder_release(larder *cache, larder_entry *entry);
const larder_item *larder_read(const larder_entry *entry);
larder_status larder_recharge(larder *cache, larder_entry *entry, uint32_t charge);
larder_status larder_rank(larder *cache, larder_entry *entry, size_t *rank);

/* A cursor lives in the caller's memory, which must not move while it is open. It is on an entry, which it does not
 * hold, or at the end, which lies between the last and the first. It passes to an entry's replacement. If its entry
 * leaves otherwise, it is adrift just before what came next: a step forward lands there. */
typedef struct {
  larder *cache;
  larder_entry *entry;
  bool adrift;
  list_link link;
} larder_cursor;

/* A cursor opens at the end. Seeking finds the first key that is not below `key`, or the very first if that is empty. */
void larder_cursor_open(larder_cursor *cursor, larder *cache);
void larder_cursor_close(larder_cursor *cursor);
void larder_cursor_seek(larder_cursor *cursor, larder_bytes key);
void larder_cursor_jump(larder_cursor *cursor, size_t rank);
void larder_cursor_step(larder_cursor *cursor, bool forward);
/* NULL at the end or adrift. Retain it to use it beyond the next call. */
larder_entry *larder_cursor_entry(const larder_cursor *cursor);

/* A range has the keys from `low` up to but without `high`. An empty bound is no bound. */
larder_status larder_measure(larder *cache, larder_bytes low, larder_bytes high, size_t *count, uint64_t *charge);
/* Moves as a cursor does, and holds each entry for the visitor, which may call what on_leave may. False stops it. */
typedef bool larder_visitor(larder *cache, larder_entry *entry, void *context);
larder_status larder_visit(larder *cache, larder_bytes low, larder_bytes high, larder_visitor *visitor, void *context);

/* A ready-made `compare` and `hash`, whose context is a larder_collation. The hash is the same on every machine. */
typedef struct {
  bool fold_case; /* ASCII capitals count as small letters */
  bool numeric;   /* a run of digits counts as its value: a9 < a10 = a010 */
  uint32_t seed;
} larder_collation;

int larder_collate(larder_bytes a, larder_bytes b, void *collation);
uint32_t larder_collate_hash(larder_bytes key, void *collation);

#endif
