#include "slab.h"
#include "te_probe.h"

#define OBJECTS 40

/* Each call takes an object and writes to it, or reads one and gives it back. Which memory is reused is not emitted. */
void probe_slab(te_probe *p) {
  slab pool;
  int64_t *objects[OBJECTS] = {0};
  slab_init(&pool, sizeof(int64_t), (size_t)te_draw_int(p, "limit", 0, OBJECTS));

  for (int64_t calls = te_draw_int(p, "calls", 0, 100); calls > 0; calls--) {
    int64_t **object = &objects[te_draw_int(p, "object", 0, OBJECTS - 1)];
    if (*object) {
      te_emit_int(p, "content", **object);
      slab_give(&pool, *object);
      *object = NULL;
    } else {
      *object = slab_take(&pool);
      te_emit_int(p, "taken", *object != NULL);
      if (*object) **object = calls;
    }
    te_emit_int(p, "used", (int64_t)pool.used);
  }
  slab_destroy(&pool);
}
