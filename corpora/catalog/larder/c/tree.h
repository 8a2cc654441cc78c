/* An intrusive weight-balanced tree with parent pointers, in which every node totals its subtree. It is a sequence and
 * knows no keys. NULL stands for the end, which lies after the last node and before the first. */
#ifndef LARDER_TREE_H
#define LARDER_TREE_H

#include <stddef.h>
#include <stdint.h>

enum { TREE_LEFT, TREE_RIGHT };

typedef struct {
  size_t count;
  uint64_t charge;
} tree_sum;

typedef struct tree_node {
  struct tree_node *parent, *child[2];
  uint32_t charge;
  tree_sum sum;
} tree_node;

typedef struct {
  tree_node *root;
} tree;

void tree_insert_before(tree *t, tree_node *next, tree_node *node, uint32_t charge);
void tree_remove(tree *t, tree_node *node);
void tree_recharge(tree *t, tree_node *node, uint32_t charge);
/* The neighbour of `node` on that side. */
tree_node *tree_step(tree *t, tree_node *node, int side);
/* The first node for which `precedes` is false. It must be true of all before that one, and of none after. */
tree_node *tree_seek(tree *t, int (*precedes)(tree_node *node, void *context), void *context);
/* The node that has `rank` others before it. */
tree_node *tree_select(tree *t, size_t rank);
tree_sum tree_sum_before(tree *t, tree_node *node);

#endif
