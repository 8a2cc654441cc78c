#include <string.h>

#include "larder.h"

/* One byte of a key, or a whole number: the symbol '0', and its digits without leading zeros. */
typedef struct {
  uint8_t symbol;
  larder_bytes digits;
} token;

static bool is_digit(uint8_t byte) {
  return byte >= '0' && byte <= '9';
}

static token take_token(const larder_collation *rules, larder_bytes *rest) {
  const uint8_t *at = rest->data, *end = at + rest->len;
  token t = {*at, {at, 0}};
  if (rules->numeric && is_digit(*at)) {
    while (at < end && *at == '0') at++;
    for (t = (token){'0', {at, 0}}; at < end && is_digit(*at); at++) t.digits.len++;
  } else {
    if (rules->fold_case && *at >= 'A' && *at <= 'Z') t.symbol += 'a' - 'A';
    at++;
  }
  *rest = (larder_bytes){at, (size_t)(end - at)};
  return t;
}

int larder_collate(larder_bytes a, larder_bytes b, void *collation) {
  while (a.len && b.len) {
    token x = take_token(collation, &a), y = take_token(collation, &b);
    if (x.symbol != y.symbol) return x.symbol - y.symbol;
    if (x.digits.len != y.digits.len) return x.digits.len < y.digits.len ? -1 : 1;
    int order = memcmp(x.digits.data, y.digits.data, x.digits.len);
    if (order) return order;
  }
  return (a.len != 0) - (b.len != 0);
}

static uint32_t stir(uint32_t hash, uint8_t byte) {
  return ((hash << 7 | hash >> 25) + byte + 1) * 0xb5a63d4fu;
}

uint32_t larder_collate_hash(larder_bytes key, void *collation) {
  uint32_t hash = ((const larder_collation *)collation)->seed;
  while (key.len) {
    token t = take_token(collation, &key);
    hash = stir(hash, t.symbol);
    for (size_t i = 0; i < t.digits.len; i++) hash = stir(hash, t.digits.data[i]);
  }
  return hash;
}
