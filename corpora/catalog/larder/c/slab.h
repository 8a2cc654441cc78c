/* A bounded pool of objects of one size, which never move. */
#ifndef LARDER_SLAB_H
#define LARDER_SLAB_H

#include <stddef.h>

typedef struct {
  size_t size, limit, used;
  union slab_cell *pages, *spare;
} slab;

/* Zeroed memory from the heap. It aborts if there is none. */
void *must_calloc(size_t count, size_t size);

void slab_init(slab *pool, size_t size, size_t limit);
void slab_destroy(slab *pool);
/* A zeroed object, or NULL if `limit` of them are in use. */
void *slab_take(slab *pool);
void slab_give(slab *pool, void *object);

#endif
