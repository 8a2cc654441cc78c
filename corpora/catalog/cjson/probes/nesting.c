#include "emits.h"

/* Arrays or objects that are nested about as deeply as the parser allows, after a few that are closed. */
void probe_nesting(te_probe *p) {
  int is_object = (int)te_draw_int(p, "objects", 0, 1);
  int64_t depth = CJSON_NESTING_LIMIT + te_draw_int(p, "over", -3, 2);
  char text[8 * CJSON_NESTING_LIMIT] = "[";
  for (int64_t left = te_draw_int(p, "closed", 0, 2); left > 0; left--) strcat(text, is_object ? "{}," : "[],");
  for (int64_t i = 1; i < depth; i++) strcat(text, is_object ? "{\"\":" : "[");
  strcat(text, "0");
  for (int64_t i = 1; i < depth; i++) strcat(text, is_object ? "}" : "]");
  strcat(text, "]");

  const char *end = NULL;
  cJSON *tree = cJSON_ParseWithOpts(text, &end, 1);
  te_emit_int(p, "end", end - text);
  emit_and_free(p, "text", cJSON_PrintUnformatted(tree));
  cJSON_Delete(tree);
  emit_text(p, "version", cJSON_Version());
}
