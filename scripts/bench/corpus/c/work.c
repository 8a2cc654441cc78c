#include "work.h"

uint64_t work_trivial(const uint8_t *data, size_t len) {
  uint64_t hash = 7;
  for (size_t i = 0; i < len; i++) hash = hash * 31 + data[i];
  return hash;
}

/* Just enough arithmetic for `work_busy` to take 3 microseconds on a fast machine, where the speed target begins. */
static uint64_t stir(uint64_t hash) {
  hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
  hash ^= hash >> 32;
  return hash ^ hash << 7;
}

/* For each place, the longest match with an earlier one, as a compressor would look for it. */
uint64_t work_busy(const uint8_t *data, size_t len) {
  uint64_t hash = 7;
  for (size_t at = 0; at < len; at++) {
    size_t best = 0;
    for (size_t from = 0; from < at; from++) {
      size_t length = 0;
      while (at + length < len && data[from + length] == data[at + length]) length++;
      if (length > best) best = length;
      hash = stir(hash) * 31 + length;
    }
    hash = hash * 31 + best;
  }
  return hash;
}
