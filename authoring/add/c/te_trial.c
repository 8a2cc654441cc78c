#include "te_trial.h"

#include <stdio.h>
#include <stdlib.h>

#if __has_feature(memory_sanitizer)
#include <sanitizer/allocator_interface.h>
#include <sanitizer/msan_interface.h>
#else
#define __msan_test_shadow(data, size) (-1)
#define __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free) 0
#define __sanitizer_get_allocated_size(data) 0
#endif

enum { MOST_DRAWS = 1024, MOST_BLOCKS = 1 << 16 };

int64_t te_low[MOST_DRAWS], te_high[MOST_DRAWS];

static FILE *notes;

/* What the call allocated and has not freed. An address alone cannot tell: under MSan one block starts where another
   ends, and an empty one has no owner. */
static const volatile void *blocks[MOST_BLOCKS];
static size_t block_count;

static const volatile void **find_block(const volatile void *data) {
  for (size_t i = block_count; i > 0; i--)
    if (blocks[i - 1] == data) return &blocks[i - 1];
  return NULL;
}

static void on_malloc(const volatile void *data, size_t size) {
  if (block_count < MOST_BLOCKS) blocks[block_count++] = data;
}

static void on_free(const volatile void *data) {
  const volatile void **block = find_block(data);
  if (block) *block = blocks[--block_count];
}

/* Each request runs in a new fork, and so reads the file anew. */
int te_chosen(void) {
  static int chosen = -1;
  if (chosen >= 0) return chosen;
  FILE *file = fopen(getenv("TE_TRIAL"), "r");
  int is_noting = 0, draw = 0;
  fscanf(file, "%d %d", &chosen, &is_noting);
  while (draw < MOST_DRAWS && fscanf(file, "%ld %ld", &te_low[draw], &te_high[draw]) == 2) draw++;
  fclose(file);
  if (is_noting) {
    notes = fopen(getenv("TE_NOTES"), "a");
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
  }
  return chosen;
}

int te_is_noting(void) {
  return notes != NULL;
}

void te_note(const char *name, const char *fact, int64_t value) {
  fprintf(notes, "%s%s\t%ld\t", name, fact, value);
}

void te_end_notes(void) {
  fputs("\n", notes);
  fflush(notes);
}

void te_begin_call(void) {
  block_count = 0;
}

int te_is_set(const void *data) {
  return __msan_test_shadow(data, 1) < 0;
}

__attribute__((no_sanitize("memory"))) int64_t te_checksum(const void *data, size_t size) {
  uint64_t sum = 0;
  while (size > 0) sum = 31 * sum + ((const uint8_t *)data)[--size];
  return sum;
}

void te_note_array(const char *name, const void *data, size_t count, size_t element_size) {
  const char *bytes = data;
  size_t set = 0, zero = 0;
  while (set < count && te_is_set(bytes + set * element_size)) set++;
  while (element_size == 1 && zero < set && bytes[zero]) zero++;
  te_note(name, ".size", count);
  te_note(name, ".set", set);
  if (element_size == 1 && zero < set) te_note(name, ".zero", zero);
}

int te_note_allocation(const char *name, const void *data, size_t element_size) {
  if (!find_block(data)) return 0;
  te_note_array(name, data, __sanitizer_get_allocated_size(data) / element_size, element_size);
  return 1;
}
