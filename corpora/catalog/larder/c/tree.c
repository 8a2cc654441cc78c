#include "tree.h"

static tree_sum sum_of(const tree_node *node) {
  return node ? node->sum : (tree_sum){0, 0};
}

static size_t weight(const tree_node *node) {
  return sum_of(node).count + 1;
}

static void total(tree_node *node) {
  tree_sum left = sum_of(node->child[TREE_LEFT]), right = sum_of(node->child[TREE_RIGHT]);
  node->sum = (tree_sum){left.count + 1 + right.count, left.charge + node->charge + right.charge};
}

static int side_of(const tree_node *node) {
  return node == node->parent->child[TREE_RIGHT];
}

static void adopt(tree_node *parent, int side, tree_node *child) {
  parent->child[side] = child;
  if (child) child->parent = parent;
}

/* Hangs `heir` where `node` hangs. */
static void transplant(tree *t, tree_node *node, tree_node *heir) {
  tree_node **link = node->parent ? &node->parent->child[side_of(node)] : &t->root;
  *link = heir;
  if (heir) heir->parent = node->parent;
}

/* Lifts the child on that side above `node`, and returns it. */
static tree_node *rotate(tree *t, tree_node *node, int side) {
  tree_node *child = node->child[side];
  transplant(t, node, child);
  adopt(node, side, child->child[!side]);
  adopt(child, !side, node);
  total(node);
  total(child);
  return child;
}

/* Mends the totals from `node` to the root, and lets no subtree weigh over three times its sibling. */
static void repair(tree *t, tree_node *node) {
  for (; node; node = node->parent) {
    total(node);
    int side = weight(node->child[TREE_RIGHT]) > weight(node->child[TREE_LEFT]);
    tree_node *heavy = node->child[side];
    if (weight(heavy) <= 3 * weight(node->child[!side])) continue;
    if (weight(heavy->child[!side]) >= 2 * weight(heavy->child[side])) rotate(t, heavy, !side);
    node = rotate(t, node, side);
  }
}

static tree_node *outermost(tree_node *node, int side) {
  while (node && node->child[side]) node = node->child[side];
  return node;
}

void tree_insert_before(tree *t, tree_node *next, tree_node *node, uint32_t charge) {
  *node = (tree_node){.charge = charge};
  if (!t->root) t->root = node;
  else if (next && !next->child[TREE_LEFT]) adopt(next, TREE_LEFT, node);
  else adopt(tree_step(t, next, TREE_LEFT), TREE_RIGHT, node);
  repair(t, node);
}

void tree_remove(tree *t, tree_node *node) {
  tree_node *lowest = node->parent, *heir = node->child[node->child[TREE_LEFT] == NULL];
  if (node->child[TREE_LEFT] && node->child[TREE_RIGHT]) {
    heir = outermost(node->child[TREE_RIGHT], TREE_LEFT);
    lowest = heir->parent == node ? heir : heir->parent;
    transplant(t, heir, heir->child[TREE_RIGHT]);
    adopt(heir, TREE_LEFT, node->child[TREE_LEFT]);
    adopt(heir, TREE_RIGHT, node->child[TREE_RIGHT]);
  }
  transplant(t, node, heir);
  repair(t, lowest);
}

void tree_recharge(tree *t, tree_node *node, uint32_t charge) {
  node->charge = charge;
  repair(t, node);
}

tree_node *tree_step(tree *t, tree_node *node, int side) {
  if (!node) return outermost(t->root, !side);
  if (node->child[side]) return outermost(node->child[side], !side);
  while (node->parent && side_of(node) == side) node = node->parent;
  return node->parent;
}

tree_node *tree_seek(tree *t, int (*precedes)(tree_node *node, void *context), void *context) {
  tree_node *found = NULL;
  for (tree_node *node = t->root; node;) {
    int side = precedes(node, context) ? TREE_RIGHT : TREE_LEFT;
    if (side == TREE_LEFT) found = node;
    node = node->child[side];
  }
  return found;
}

tree_node *tree_select(tree *t, size_t rank) {
  tree_node *node = t->root;
  for (size_t before; node && rank != (before = sum_of(node->child[TREE_LEFT]).count);) {
    node = node->child[rank > before];
    if (rank > before) rank -= before + 1;
  }
  return node;
}

tree_sum tree_sum_before(tree *t, tree_node *node) {
  if (!node) return sum_of(t->root);
  tree_sum sum = sum_of(node->child[TREE_LEFT]);
  for (; node->parent; node = node->parent) {
    if (side_of(node) == TREE_LEFT) continue;
    sum.count += node->parent->sum.count - node->sum.count;
    sum.charge += node->parent->sum.charge - node->sum.charge;
  }
  return sum;
}
