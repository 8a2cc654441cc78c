#include <string.h>

#include "draws.h"

#define MAX_PART 16

static larder_bytes join(uint8_t *buffer, larder_bytes start, larder_bytes end) {
  memcpy(buffer, start.data, start.len);
  memcpy(buffer + start.len, end.data, end.len);
  return (larder_bytes){buffer, start.len + end.len};
}

/* The keys start alike, since unrelated ones would differ at the first byte. */
void probe_collate(te_probe *p) {
  uint8_t buffers[2][2 * MAX_PART];
  larder_collation rules = draw_collation(p);
  larder_bytes start = draw_bytes(p, "start", MAX_PART);
  larder_bytes a = join(buffers[0], start, draw_bytes(p, "a", MAX_PART));
  larder_bytes b = join(buffers[1], start, draw_bytes(p, "b", MAX_PART));
  int order = larder_collate(a, b, &rules);
  te_emit_int(p, "order", (order > 0) - (order < 0));
  te_emit_int(p, "hash", larder_collate_hash(a, &rules));
}
