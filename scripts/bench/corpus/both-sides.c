/* The usual differential harness: libFuzzer, with both sides in its process. C_SIDE and RUST_SIDE name the functions. */
#include <stdio.h>
#include <stdlib.h>

#include "c/work.h"

uint64_t RUST_SIDE(const uint8_t *data, size_t len);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
  if (C_SIDE(data, len) != RUST_SIDE(data, len)) abort();
  return 0;
}

#ifdef GIVEN_INPUTS
/* Hands over the inputs on standard input, each after a byte for its length. So libFuzzer pays nothing to make them. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  int length = getchar_unlocked();
  size_t got = length > 0 ? fread_unlocked(data, 1, length, stdin) : 0;
  return got > 0 ? got : 1;
}
#endif
