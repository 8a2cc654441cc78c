#include "trees.h"

enum { GET, ADD, DETACH, DELETE, REPLACE, OTHER };

/* What a caller can ask of the result of a look-up, which is NULL where that found nothing. */
static void emit_found(te_probe *p, const cJSON *item) {
  cJSON_bool (*const tests[])(const cJSON *) = {
      cJSON_IsInvalid, cJSON_IsFalse,  cJSON_IsTrue,  cJSON_IsBool,   cJSON_IsNull,
      cJSON_IsNumber,  cJSON_IsString, cJSON_IsArray, cJSON_IsObject, cJSON_IsRaw,
  };
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) te_emit_int(p, "is", tests[i](item) != 0);
  te_emit_float(p, "number", cJSON_GetNumberValue(item));
  emit_text(p, "string", cJSON_GetStringValue(item));
  te_emit_int(p, "size", cJSON_GetArraySize(item));
  emit_tree(p, cJSON_GetArrayItem(item, 0));
  if (!cJSON_IsArray(item)) emit_tree(p, cJSON_GetObjectItem(item, "a"));
  emit_and_delete(p, cJSON_Duplicate(item, 0));
}

/* A value that was not taken is still the caller's. */
static void emit_taken(te_probe *p, cJSON_bool is_taken, cJSON *value) {
  te_emit_int(p, "taken", is_taken != 0);
  if (!is_taken) cJSON_Delete(value);
}

static void edit_array(te_probe *p, cJSON *array, int64_t action) {
  int index = (int)te_draw_int(p, "index", -1, cJSON_GetArraySize(array) + 1);
  cJSON *value = action == ADD || action >= REPLACE ? draw_tree(p, 1) : NULL;
  if (action == GET) emit_found(p, cJSON_GetArrayItem(array, index));
  if (action == ADD) emit_taken(p, cJSON_AddItemToArray(array, value), value);
  if (action == DETACH) emit_and_delete(p, cJSON_DetachItemFromArray(array, index));
  if (action == DELETE) cJSON_DeleteItemFromArray(array, index);
  if (action == REPLACE) emit_taken(p, cJSON_ReplaceItemInArray(array, index, value), value);
  if (action == OTHER) emit_taken(p, cJSON_InsertItemInArray(array, index, value), value);
}

static void edit_object(te_probe *p, cJSON *object, int64_t action) {
  const char *key = draw_word(p);
  cJSON *value = action == ADD || action == REPLACE ? draw_tree(p, 1) : NULL;
  if (action == ADD) emit_taken(p, cJSON_AddItemToObject(object, key, value), value);
  if (action == OTHER) te_emit_int(p, "has", cJSON_HasObjectItem(object, key) != 0);
  if (te_draw_int(p, "case_sensitive", 0, 1)) {
    if (action == GET) emit_found(p, cJSON_GetObjectItemCaseSensitive(object, key));
    if (action == DETACH) emit_and_delete(p, cJSON_DetachItemFromObjectCaseSensitive(object, key));
    if (action == DELETE) cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (action == REPLACE) emit_taken(p, cJSON_ReplaceItemInObjectCaseSensitive(object, key, value), value);
  } else {
    if (action == GET) emit_found(p, cJSON_GetObjectItem(object, key));
    if (action == DETACH) emit_and_delete(p, cJSON_DetachItemFromObject(object, key));
    if (action == DELETE) cJSON_DeleteItemFromObject(object, key);
    if (action == REPLACE) emit_taken(p, cJSON_ReplaceItemInObject(object, key, value), value);
  }
}

/* A sequence of look-ups and changes anywhere in a tree, which is then compared with how it began. */
void probe_edit(te_probe *p) {
  cJSON *before = draw_tree(p, 3), *tree = cJSON_Duplicate(before, 1);
  for (int64_t left = te_draw_int(p, "edits", 1, 8); left > 0; left--) {
    cJSON *place = draw_place(p, tree);
    if (cJSON_IsArray(place)) edit_array(p, place, te_draw_int(p, "action", GET, OTHER));
    else if (cJSON_IsObject(place)) edit_object(p, place, te_draw_int(p, "action", GET, OTHER));
    else if (cJSON_IsNumber(place)) cJSON_SetNumberHelper(place, draw_number(p));
    else emit_text(p, "set", cJSON_SetValuestring(place, draw_word(p)));
  }
  te_emit_int(p, "same", cJSON_Compare(before, tree, 1) != 0);
  te_emit_int(p, "same_but_for_case", cJSON_Compare(before, tree, 0) != 0);
  emit_and_delete(p, tree);
  cJSON_Delete(before);
}
