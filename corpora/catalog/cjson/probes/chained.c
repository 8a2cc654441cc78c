#include "cJSON_Utils.h"
#include "trees.h"

static void emit_added(te_probe *p, cJSON *object, const char *key) {
  emit_tree(p, cJSON_AddNullToObject(object, key));
  emit_tree(p, cJSON_AddTrueToObject(object, key));
  emit_tree(p, cJSON_AddFalseToObject(object, key));
  emit_tree(p, cJSON_AddBoolToObject(object, key, 1));
  emit_tree(p, cJSON_AddNumberToObject(object, key, 2));
  emit_tree(p, cJSON_AddStringToObject(object, key, "three"));
  emit_tree(p, cJSON_AddRawToObject(object, key, "4"));
  emit_tree(p, cJSON_AddObjectToObject(object, key));
  emit_tree(p, cJSON_AddArrayToObject(object, key));
}

static void emit_placed(te_probe *p, cJSON *object, cJSON *array, cJSON *value) {
  te_emit_int(p, "shared_in_object", cJSON_AddItemReferenceToObject(object, "shared", value) != 0);
  te_emit_int(p, "shared_in_array", cJSON_AddItemReferenceToArray(array, value) != 0);
  cJSON *copy = cJSON_Duplicate(value, 1);
  cJSON_bool is_taken = cJSON_ReplaceItemInObject(object, "a", copy);
  te_emit_int(p, "replaced", is_taken != 0);
  if (!is_taken) cJSON_Delete(copy);
}

static void emit_compared(te_probe *p, cJSON *object, cJSON *value) {
  te_emit_int(p, "same", cJSON_Compare(object, value, 1) != 0);
  te_emit_int(p, "same_as_itself", cJSON_Compare(value, value, 1) != 0);
  emit_and_free(p, "printed", cJSON_PrintBuffered(value, 16, 0));
  emit_and_delete(p, cJSONUtils_GeneratePatches(object, value));
  emit_and_delete(p, cJSONUtils_GeneratePatchesCaseSensitive(object, value));
  emit_and_delete(p, cJSONUtils_GenerateMergePatch(object, value));
  cJSONUtils_SortObject(object);
}

/* Callers pass what a look-up returned straight to the next call. Where that is NULL the call fails, as
   with `and_then` on an Option. */
void probe_chained(te_probe *p) {
  cJSON *tree = cJSON_CreateObject();
  cJSON_AddItemToObject(cJSON_AddObjectToObject(tree, "object"), draw_word(p), cJSON_CreateNull());
  cJSON_AddArrayToObject(tree, "array");
  cJSON_AddItemToObject(tree, "value", draw_tree(p, 1));
  cJSON *object = cJSON_GetObjectItem(tree, te_draw_int(p, "finds_object", 0, 1) ? "object" : "none");
  cJSON *array = cJSON_GetObjectItem(tree, te_draw_int(p, "finds_array", 0, 1) ? "array" : "none");
  cJSON *value = cJSON_GetObjectItem(tree, te_draw_int(p, "finds_value", 0, 1) ? "value" : "none");

  int64_t calls = te_draw_int(p, "calls", 0, 2);
  if (calls == 0) emit_added(p, object, draw_word(p));
  if (calls == 1) emit_placed(p, object, array, value);
  if (calls == 2) emit_compared(p, object, value);
  emit_and_delete(p, tree);
}
