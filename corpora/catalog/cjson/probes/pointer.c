#include "pointers.h"

/* JSON Pointer both ways, and sorting an object. */
void probe_pointer(te_probe *p) {
  cJSON *tree = draw_tree(p, 3);
  Pointer pointer = draw_pointer(p, tree);
  emit_text(p, "pointer", pointer.text);
  int is_exact = (int)te_draw_int(p, "case_sensitive", 0, 1);
  cJSON *found = is_exact ? cJSONUtils_GetPointerCaseSensitive(tree, pointer.text)
                          : cJSONUtils_GetPointer(tree, pointer.text);
  emit_tree(p, found);
  emit_and_free(p, "way_back", cJSONUtils_FindPointerFromObjectTo(tree, found));

  if (cJSON_IsObject(tree) && is_exact) cJSONUtils_SortObjectCaseSensitive(tree);
  if (cJSON_IsObject(tree) && !is_exact) cJSONUtils_SortObject(tree);
  emit_and_delete(p, tree);
}
