#include "emits.h"

/* The printer, on any double. */
void probe_write_number(te_probe *p) {
  cJSON *item = cJSON_CreateNumber(te_draw_float(p, "number"));
  emit_and_free(p, "text", cJSON_PrintUnformatted(item));
  cJSON_Delete(item);
}
