#ifndef PROBES_TREES_H
#define PROBES_TREES_H

#include "emits.h"

#define PICK(p, name, words) words[te_draw_int(p, name, 0, sizeof words / sizeof *words - 1)]

static inline int rarely(te_probe *p, const char *name) { return te_draw_int(p, name, 0, 7) == 7; }

/* Mostly from a few, so that two draws often agree, or differ only in case. */
static inline const char *draw_word(te_probe *p) {
  static const char *const words[] = {"a", "b", "A", "c", "ab", "", "a/b", "~"};
  return rarely(p, "any_word") ? te_draw_text(p, "word", 12) : PICK(p, "usual_word", words);
}

static inline double draw_number(te_probe *p) {
  static const double numbers[] = {0, 1, 1.0000000000000002, 1.0000000000000004, 0.99999999999999989, -2.5};
  if (!te_draw_int(p, "any_number", 0, 1)) return PICK(p, "usual_number", numbers);
  double number = te_draw_float(p, "number");
  return number == number ? number : 0;
}

enum { WORD, NUMBER, CONSTANT, ARRAY, OBJECT };

/* A value with no NaN. Keys may repeat. Depth is small since cJSON_Compare's time doubles with each level. */
static inline cJSON *draw_tree(te_probe *p, int depth) {
  int64_t kind = te_draw_int(p, "kind", depth > 2 ? CONSTANT : WORD, depth > 0 ? OBJECT + 1 : CONSTANT);
  if (kind == WORD) return cJSON_CreateString(draw_word(p));
  if (kind == NUMBER) return cJSON_CreateNumber(draw_number(p));
  if (kind == CONSTANT) {
    int64_t constant = te_draw_int(p, "constant", 0, 2);
    return constant == 2 ? cJSON_CreateNull() : cJSON_CreateBool((cJSON_bool)constant);
  }
  cJSON *parent = kind == ARRAY ? cJSON_CreateArray() : cJSON_CreateObject();
  for (int64_t left = te_draw_int(p, "children", 0, depth + 2); left > 0; left--) {
    cJSON *child = draw_tree(p, depth - 1);
    if (kind == ARRAY) cJSON_AddItemToArray(parent, child);
    else cJSON_AddItemToObject(parent, draw_word(p), child);
  }
  return parent;
}

/* The tree itself, or something in it. */
static inline cJSON *draw_place(te_probe *p, cJSON *tree) {
  for (int64_t left = te_draw_int(p, "descend", 0, 3); left > 0 && cJSON_GetArraySize(tree) > 0; left--) {
    tree = cJSON_GetArrayItem(tree, (int)te_draw_int(p, "child", 0, cJSON_GetArraySize(tree) - 1));
  }
  return tree;
}

#endif
