#include "emits.h"

/* The printer, on any string. */
void probe_write_string(te_probe *p) {
  cJSON *item = cJSON_CreateString(te_draw_text(p, "string", 400));
  emit_and_free(p, "text", cJSON_PrintUnformatted(item));
  cJSON_Delete(item);
}
