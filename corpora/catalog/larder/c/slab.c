#include "slab.h"

#include <stdlib.h>
#include <string.h>

#define PAGE_OBJECTS 16

/* The first cell of a page chains the pages, and that of a spare object chains the spares. */
typedef union slab_cell {
  union slab_cell *next;
  max_align_t alignment;
} slab_cell;

void *must_calloc(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) abort();
  return memory;
}

static void push(slab_cell **stack, slab_cell *cell) {
  cell->next = *stack;
  *stack = cell;
}

void slab_init(slab *pool, size_t size, size_t limit) {
  *pool = (slab){.size = size, .limit = limit};
}

void slab_destroy(slab *pool) {
  for (slab_cell *page = pool->pages, *next; page; page = next) {
    next = page->next;
    free(page);
  }
}

void *slab_take(slab *pool) {
  if (pool->used == pool->limit) return NULL;
  if (!pool->spare) {
    size_t stride = (pool->size + sizeof(slab_cell) - 1) / sizeof(slab_cell);
    slab_cell *page = must_calloc(1 + PAGE_OBJECTS * stride, sizeof(slab_cell));
    push(&pool->pages, page);
    for (size_t i = 0; i < PAGE_OBJECTS; i++) push(&pool->spare, page + 1 + i * stride);
  }
  slab_cell *object = pool->spare;
  pool->spare = object->next;
  pool->used++;
  return memset(object, 0, pool->size);
}

void slab_give(slab *pool, void *object) {
  push(&pool->spare, object);
  pool->used--;
}
