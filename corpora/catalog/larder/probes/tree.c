#include "te_probe.h"
#include "tree.h"

#define NODES 48

enum { INSERT, REMOVE, RECHARGE, SELECT };

static int is_lower(tree_node *node, void *bound) {
  return node < (tree_node *)bound;
}

static void emit_node(te_probe *p, tree_node *nodes, tree_node *node) {
  te_emit_int(p, "node", node ? node - nodes : -1);
}

/* Keeps nodes in the order of their numbers. The tree's shape is not emitted. */
void probe_tree(te_probe *p) {
  tree t = {NULL};
  tree_node nodes[NODES];

  for (int64_t calls = te_draw_int(p, "calls", 0, 100); calls > 0; calls--) {
    int64_t call = te_draw_int(p, "call", INSERT, SELECT);
    int64_t id = te_draw_int(p, "node", 0, NODES - 1);
    uint32_t charge = (uint32_t)te_draw_int(p, "charge", 0, UINT32_MAX);
    tree_node *node = &nodes[id], *found = tree_seek(&t, is_lower, node);
    tree_sum before = tree_sum_before(&t, found);
    te_emit_int(p, "count_before", (int64_t)before.count);
    te_emit_int(p, "charge_before", (int64_t)before.charge);
    emit_node(p, nodes, tree_step(&t, found, TREE_LEFT));
    emit_node(p, nodes, tree_step(&t, found, TREE_RIGHT));

    if (call == INSERT && found != node) tree_insert_before(&t, found, node, charge);
    if (call == REMOVE && found) tree_remove(&t, found);
    if (call == RECHARGE && found) tree_recharge(&t, found, charge);
    if (call == SELECT) emit_node(p, nodes, tree_select(&t, (size_t)id));
  }
}
