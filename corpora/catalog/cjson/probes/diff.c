#include "cJSON_Utils.h"
#include "trees.h"

/* A copy in which a few values were replaced, added or removed. */
static cJSON *draw_variant(te_probe *p, const cJSON *tree) {
  cJSON *variant = cJSON_Duplicate(tree, 1);
  for (int64_t left = te_draw_int(p, "changes", 0, 4); left > 0; left--) {
    cJSON *place = draw_place(p, variant);
    if (cJSON_IsNumber(place)) cJSON_SetNumberHelper(place, draw_number(p));
    if (cJSON_IsString(place)) cJSON_SetValuestring(place, draw_word(p));
    if (!cJSON_IsArray(place) && !cJSON_IsObject(place)) continue;
    cJSON_DeleteItemFromArray(place, (int)te_draw_int(p, "remove", 0, 3));
    if (te_draw_int(p, "adds", 0, 1) == 0) continue;
    cJSON *value = draw_tree(p, 1);
    if (cJSON_IsArray(place)) cJSON_AddItemToArray(place, value);
    else cJSON_AddItemToObject(place, draw_word(p), value);
  }
  return variant;
}

/* The Patch or Merge Patch between two trees, and what applying it gives. Making one sorts both trees, which
   the C cannot add to afterwards, so it is applied to a copy from before. */
void probe_diff(te_probe *p) {
  cJSON *from = draw_tree(p, 3);
  cJSON *to = te_draw_int(p, "unrelated", 0, 3) == 3 ? draw_tree(p, 3) : draw_variant(p, from);
  cJSON *target = cJSON_Duplicate(from, 1), *patch;
  int is_exact = (int)te_draw_int(p, "case_sensitive", 0, 1);
  te_emit_int(p, "same", cJSON_Compare(from, to, is_exact) != 0);

  if (te_draw_int(p, "merge", 0, 1)) {
    patch = is_exact ? cJSONUtils_GenerateMergePatchCaseSensitive(from, to) : cJSONUtils_GenerateMergePatch(from, to);
    if (patch && is_exact) target = cJSONUtils_MergePatchCaseSensitive(target, patch);
    if (patch && !is_exact) target = cJSONUtils_MergePatch(target, patch);
  } else {
    patch = is_exact ? cJSONUtils_GeneratePatchesCaseSensitive(from, to) : cJSONUtils_GeneratePatches(from, to);
    te_emit_int(p, "status", is_exact ? cJSONUtils_ApplyPatchesCaseSensitive(target, patch)
                                      : cJSONUtils_ApplyPatches(target, patch));
  }
  emit_and_delete(p, patch);
  emit_and_delete(p, target);
  emit_and_delete(p, from);
  emit_and_delete(p, to);
}
