#include "list.h"
#include "te_probe.h"

#define ITEMS 8
#define LISTS 2

typedef struct {
  int id;
  list_link link;
} item;

/* Each move takes an item off its list, and appends it to one or to none. */
void probe_list(te_probe *p) {
  list_link lists[LISTS];
  item items[ITEMS];
  int listed[ITEMS] = {0};
  for (int i = 0; i < LISTS; i++) list_init(&lists[i]);

  for (int64_t moves = te_draw_int(p, "moves", 0, 24); moves > 0; moves--) {
    int id = (int)te_draw_int(p, "item", 0, ITEMS - 1);
    int to = (int)te_draw_int(p, "to", -1, LISTS - 1);
    items[id].id = id;
    if (listed[id]) list_unlink(&items[id].link);
    listed[id] = to >= 0;
    if (listed[id]) list_append(&lists[to], &items[id].link);
  }

  for (int i = 0; i < LISTS; i++) {
    list_link *oldest = list_oldest(&lists[i]);
    te_emit_int(p, "oldest", oldest ? container_of(oldest, item, link)->id : -1);
    LIST_EACH(link, &lists[i]) te_emit_int(p, "item", container_of(link, item, link)->id);
  }
}
