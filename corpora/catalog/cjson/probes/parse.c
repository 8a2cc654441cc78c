#include "emits.h"

enum { TERMINATED, TERMINATED_WITH_END, COUNTED, COUNTED_WITH_END };

/* Any bytes, by each way of parsing. The ways that take no length stop at the first NUL, and count it. */
void probe_parse(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 4096);
  /* The counted ways too can read one byte past the end, after the comma in an object. */
  char *text = memcpy(calloc(in.len + 1, 1), in.data, in.len);
  int64_t way = te_draw_int(p, "way", TERMINATED, COUNTED_WITH_END);
  int has_end = way == TERMINATED_WITH_END || way == COUNTED_WITH_END;
  cJSON_bool must_end = has_end && te_draw_int(p, "must_end", 0, 1);
  const char *end = NULL;
  cJSON *tree = way == TERMINATED            ? cJSON_Parse(text)
                : way == TERMINATED_WITH_END ? cJSON_ParseWithOpts(text, &end, must_end)
                : way == COUNTED             ? cJSON_ParseWithLength(text, in.len)
                                             : cJSON_ParseWithLengthOpts(text, in.len, &end, must_end);
  emit_tree(p, tree);
  if (!tree) te_emit_int(p, "error_at", cJSON_GetErrorPtr() - text);
  if (has_end) te_emit_int(p, "end", end - text);
  if (tree) emit_and_free(p, "printed", cJSON_Print(tree));
  cJSON_Delete(tree);
  free(text);
}
