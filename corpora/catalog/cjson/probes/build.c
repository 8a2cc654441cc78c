#include "trees.h"

enum {
  ADD_NULL, ADD_TRUE, ADD_FALSE, ADD_BOOL, ADD_NUMBER, ADD_STRING, ADD_RAW, ADD_OBJECT, ADD_ARRAY,
  INTS, FLOATS, DOUBLES, STRINGS, TREE, SHARED_STRING, SHARED_TREE, SHARED_CHILDREN, SHARED_IN_ARRAY
};

static cJSON *draw_typed_array(te_probe *p, int64_t kind) {
  int ints[4] = {0}, count = (int)te_draw_int(p, "count", 0, 4);
  float floats[4] = {0};
  double doubles[4] = {0};
  const char *strings[4] = {0};
  for (int i = 0; i < count; i++) {
    if (kind == INTS) ints[i] = (int)te_draw_int(p, "int", INT32_MIN, INT32_MAX);
    if (kind == FLOATS) floats[i] = (float)te_draw_float(p, "float");
    if (kind == DOUBLES) doubles[i] = te_draw_float(p, "double");
    if (kind == STRINGS) strings[i] = draw_word(p);
  }
  return kind == INTS      ? cJSON_CreateIntArray(ints, count)
         : kind == FLOATS  ? cJSON_CreateFloatArray(floats, count)
         : kind == DOUBLES ? cJSON_CreateDoubleArray(doubles, count)
                           : cJSON_CreateStringArray(strings, count);
}

/* `shared` never changes, so a copy of it is as good as a reference. */
static void add_member(te_probe *p, cJSON *object, cJSON *shared) {
  const char *key = draw_word(p);
  int64_t kind = te_draw_int(p, "member", ADD_NULL, SHARED_IN_ARRAY);
  switch (kind) {
    case ADD_NULL: cJSON_AddNullToObject(object, key); break;
    case ADD_TRUE: cJSON_AddTrueToObject(object, key); break;
    case ADD_FALSE: cJSON_AddFalseToObject(object, key); break;
    case ADD_BOOL: cJSON_AddBoolToObject(object, key, (cJSON_bool)te_draw_int(p, "bool", 0, 1)); break;
    case ADD_NUMBER: cJSON_AddNumberToObject(object, key, te_draw_float(p, "number")); break;
    case ADD_STRING: cJSON_AddStringToObject(object, key, te_draw_text(p, "string", 600)); break;
    case ADD_RAW: cJSON_AddRawToObject(object, key, draw_word(p)); break;
    case ADD_OBJECT: cJSON_AddObjectToObject(object, key); break;
    case ADD_ARRAY: cJSON_AddArrayToObject(object, key); break;
    case TREE: cJSON_AddItemToObjectCS(object, key, draw_tree(p, 2)); break;
    case SHARED_STRING: cJSON_AddItemToObject(object, key, cJSON_CreateStringReference(draw_word(p))); break;
    case SHARED_TREE: cJSON_AddItemReferenceToObject(object, key, shared); break;
    case SHARED_CHILDREN:
      if (cJSON_IsArray(shared)) cJSON_AddItemToObject(object, key, cJSON_CreateArrayReference(shared->child));
      if (cJSON_IsObject(shared)) cJSON_AddItemToObject(object, key, cJSON_CreateObjectReference(shared->child));
      break;
    case SHARED_IN_ARRAY: cJSON_AddItemReferenceToArray(cJSON_AddArrayToObject(object, key), shared); break;
    default: cJSON_AddItemToObject(object, key, draw_typed_array(p, kind));
  }
}

/* cJSON promises to print into a buffer only with 5 bytes to spare, so sizes just below that are not drawn. */
static void emit_printed(te_probe *p, cJSON *tree) {
  cJSON_bool is_formatted = (cJSON_bool)te_draw_int(p, "formatted", 0, 1);
  char *text = is_formatted ? cJSON_Print(tree) : cJSON_PrintUnformatted(tree);
  int len = (int)strlen(text);
  emit_and_free(p, "text", text);
  emit_and_free(p, "buffered", cJSON_PrintBuffered(tree, (int)te_draw_int(p, "guess", 0, 300), is_formatted));

  int room = te_draw_int(p, "fits", 0, 1) ? len + 5 : (int)te_draw_int(p, "room", 0, len - 1);
  char *buffer = malloc((size_t)room);
  emit_text(p, "preallocated", cJSON_PrintPreallocated(tree, buffer, room, is_formatted) ? buffer : NULL);
  free(buffer);
}

/* Every way to make a value, and every way to print one. */
void probe_build(te_probe *p) {
  cJSON *shared = draw_tree(p, 1), *object = cJSON_CreateObject();
  for (int64_t left = te_draw_int(p, "members", 0, 6); left > 0; left--) add_member(p, object, shared);
  emit_tree(p, object);
  emit_printed(p, object);
  cJSON *copy = cJSON_Duplicate(object, 1);
  te_emit_int(p, "equals_copy", cJSON_Compare(object, copy, 1) != 0);
  emit_and_delete(p, copy);
  cJSON_Delete(object);
  cJSON_Delete(shared);
}
