#include "table.h"
#include "te_probe.h"

#define NODES 64

enum { INSERT, REMOVE, FIND, FROM };

typedef struct {
  table_node *nodes;
  int64_t lowest;
} wanted;

static int is_wanted(table_node *node, void *context) {
  wanted *w = context;
  return node - w->nodes >= w->lowest;
}

static void emit_node(te_probe *p, table_node *nodes, table_node *node) {
  te_emit_int(p, "node", node ? node - nodes : -1);
}

/* Hashes keep only their top bits, so that they collide. Finding accepts the nodes from a given number up. */
void probe_table(te_probe *p) {
  table t;
  table_node nodes[NODES];
  int present[NODES] = {0};
  table_init(&t);
  int shift = (int)te_draw_int(p, "shift", 0, 31);

  for (int64_t calls = te_draw_int(p, "calls", 0, 150); calls > 0; calls--) {
    int64_t call = te_draw_int(p, "call", INSERT, FROM);
    int64_t id = te_draw_int(p, "node", 0, NODES - 1);
    uint32_t hash = (uint32_t)te_draw_int(p, "hash", 0, UINT32_MAX >> shift) << shift;
    if (call == INSERT && !present[id]) table_insert(&t, &nodes[id], hash);
    if (call == REMOVE && present[id]) table_remove(&t, &nodes[id]);
    if (call == INSERT || call == REMOVE) present[id] = call == INSERT;
    if (call == FIND) emit_node(p, nodes, table_find(&t, hash, is_wanted, &(wanted){nodes, id}));
    if (call == FROM) emit_node(p, nodes, table_from(&t, hash));
  }

  for (table_node *node = table_from(&t, 0); node; node = table_next(&t, node)) emit_node(p, nodes, node);
  table_destroy(&t);
}
