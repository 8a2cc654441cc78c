#ifndef PROBES_EMITS_H
#define PROBES_EMITS_H

#include <stdlib.h>
#include <string.h>

#include "cJSON.h"
#include "te_probe.h"

static inline void emit_text(te_probe *p, const char *name, const char *text) {
  te_emit_int(p, "has_text", text != NULL);
  if (text) te_emit_bytes(p, name, text, strlen(text));
}

/* For text that cJSON allocated. */
static inline void emit_and_free(te_probe *p, const char *name, char *text) {
  emit_text(p, name, text);
  cJSON_free(text);
}

/* A whole tree, or the NULL of a call that failed. It does not rely on printing. */
static inline void emit_tree(te_probe *p, const cJSON *item) {
  te_emit_int(p, "type", item ? item->type & 0xFF : -1);
  if (cJSON_IsNumber(item)) {
    te_emit_float(p, "number", item->valuedouble);
    int is_nan = item->valuedouble != item->valuedouble;
    if (!is_nan) te_emit_int(p, "int", item->valueint);
  }
  if (cJSON_IsString(item) || cJSON_IsRaw(item)) emit_text(p, "string", item->valuestring);
  if (!cJSON_IsArray(item) && !cJSON_IsObject(item)) return;
  te_emit_int(p, "size", cJSON_GetArraySize(item));
  for (const cJSON *child = item->child; child; child = child->next) {
    if (cJSON_IsObject(item)) emit_text(p, "key", child->string);
    emit_tree(p, child);
  }
}

static inline void emit_and_delete(te_probe *p, cJSON *item) {
  emit_tree(p, item);
  cJSON_Delete(item);
}

#endif
