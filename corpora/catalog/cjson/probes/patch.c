#include "pointers.h"

static const char *const OPERATIONS[] = {"add", "remove", "replace", "move", "copy", "test", "test", "Add"};
static const char *const MEMBERS[] = {"op", "path", "value", "from"};

static void add_patch(te_probe *p, cJSON *patches, const char *operation, cJSON *tree) {
  Pointer path = draw_pointer(p, tree), from = draw_pointer(p, tree);
  /* Only what is already there can pass a test. */
  cJSON *value = te_draw_int(p, "same_value", 0, 1) ? cJSON_Duplicate(cJSONUtils_GetPointer(tree, path.text), 1)
                                                    : draw_tree(p, 2);
  cJSONUtils_AddPatchToArray(patches, operation, path.text, value);
  cJSON_Delete(value);
  cJSON *patch = cJSON_GetArrayItem(patches, cJSON_GetArraySize(patches) - 1);
  cJSON_AddStringToObject(patch, rarely(p, "capital") ? "From" : "from", from.text);
  if (rarely(p, "incomplete")) cJSON_DeleteItemFromObject(patch, PICK(p, "missing", MEMBERS));
}

/* JSON Patch, with operations that may fail. A test is the last of its list: it sorts the objects that it
   compares, and leaves their links so that the C loses members that are added later. */
void probe_patch(te_probe *p) {
  cJSON *tree = draw_tree(p, 3), *patches = cJSON_CreateArray();
  for (int64_t left = te_draw_int(p, "patches", 1, 3); left > 0; left--) {
    const char *operation = PICK(p, "operation", OPERATIONS);
    add_patch(p, patches, operation, tree);
    if (strcmp(operation, "test") == 0) break;
  }
  emit_tree(p, patches);
  const cJSON *list = te_draw_int(p, "not_a_list_if_11", 0, 15) == 11 ? patches->child : patches;
  te_emit_int(p, "status", te_draw_int(p, "case_sensitive", 0, 1) ? cJSONUtils_ApplyPatchesCaseSensitive(tree, list)
                                                                  : cJSONUtils_ApplyPatches(tree, list));
  emit_tree(p, tree);
  emit_and_free(p, "printed", cJSON_PrintUnformatted(tree));
  cJSON_Delete(tree);
  cJSON_Delete(patches);
}
