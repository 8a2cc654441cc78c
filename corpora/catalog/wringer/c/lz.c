#include "lz.h"

#include <stdbool.h>
#include <stdlib.h>

#include "buffer.h"

#define MIN_HASH_BITS 4
#define MAX_HASH_BITS 14
#define NOWHERE (-1)

/* Beyond this distance, the shortest match costs more than its literals. */
#define FAR_DISTANCE 1024

typedef struct {
  unsigned tries;  /* candidates to look at for each position */
  unsigned enough; /* a match this long ends the search */
  bool lazy;       /* whether to give a match up for a longer one at the next byte */
} effort;

static const effort efforts[WR_MAX_LEVEL] = {
    {1, 8, false}, {2, 12, false}, {4, 16, false}, {4, 16, true}, {8, 48, true}, {24, WR_MAX_MATCH, true},
};

typedef struct {
  const uint8_t *data;
  size_t len;
  size_t window;
  const effort *effort;
  unsigned hash_bits;
  int32_t *newest; /* for each hash, the last position that had it */
  int32_t *older;  /* for each position, the one before it with the same hash */
  size_t indexed;  /* positions below this are in the chains */
} finder;

static const wr_token literal = {1, 0};

static void finder_init(finder *f, const uint8_t *data, size_t len, unsigned level, size_t window) {
  /* The table grows with the block, so that a short one has little to clear. */
  unsigned bits = MIN_HASH_BITS;
  while (bits < MAX_HASH_BITS && (size_t)1 << bits < len) bits++;
  size_t buckets = (size_t)1 << bits;

  int32_t *links = wr_realloc(NULL, (buckets + len) * sizeof *links);
  for (size_t i = 0; i < buckets; i++) links[i] = NOWHERE;
  *f = (finder){data, len, window, &efforts[level - 1], bits, links, links + buckets, 0};
}

static uint32_t hash_at(const finder *f, size_t pos) {
  const uint8_t *at = f->data + pos;
  uint32_t word = at[0] << 16 | at[1] << 8 | at[2];
  return word * 0x8f3c59d7u >> (32 - f->hash_bits);
}

static void index_up_to(finder *f, size_t end) {
  for (; f->indexed < end; f->indexed++) {
    int32_t *newest = &f->newest[hash_at(f, f->indexed)];
    f->older[f->indexed] = *newest;
    *newest = (int32_t)f->indexed;
  }
}

static size_t match_length(const finder *f, size_t pos, size_t distance) {
  const uint8_t *here = f->data + pos, *there = here - distance;
  size_t most = WR_MIN(f->len - pos, WR_MAX_MATCH), length = 0;
  while (length < most && here[length] == there[length]) length++;
  return length;
}

/* Among matches of one length, the last distance wins, since it is the cheapest to code; then the nearest. */
static wr_token best_token(finder *f, size_t pos, size_t last_distance) {
  if (f->len - pos < WR_MIN_MATCH) return literal;
  index_up_to(f, pos);

  size_t best_distance = last_distance;
  size_t best_length = last_distance ? match_length(f, pos, last_distance) : 0;
  int32_t candidate = f->newest[hash_at(f, pos)];
  for (unsigned tries = f->effort->tries; tries-- && candidate != NOWHERE; candidate = f->older[candidate]) {
    size_t distance = pos - (size_t)candidate;
    if (distance > f->window || best_length >= f->effort->enough) break;
    size_t length = match_length(f, pos, distance);
    if (length == WR_MIN_MATCH && distance > FAR_DISTANCE) continue;
    if (length > best_length) {
      best_length = length;
      best_distance = distance;
    }
  }
  if (best_length < WR_MIN_MATCH) return literal;
  return (wr_token){(uint16_t)best_length, (uint16_t)best_distance};
}

size_t wr_lz_parse(const uint8_t *data, size_t len, unsigned level, size_t window, wr_token *tokens) {
  finder f;
  finder_init(&f, data, len, level, window);

  size_t count = 0, last_distance = 0;
  for (size_t pos = 0; pos < len;) {
    wr_token token = best_token(&f, pos, last_distance);
    while (f.effort->lazy && token.distance && token.length < f.effort->enough) {
      wr_token next = best_token(&f, pos + 1, last_distance);
      if (next.length <= token.length) break;
      tokens[count++] = literal;
      pos++;
      token = next;
    }
    if (token.distance) last_distance = token.distance;
    tokens[count++] = token;
    pos += token.length;
  }
  free(f.newest);
  return count;
}
