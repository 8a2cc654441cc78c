#include "emits.h"

/* The printer, on any doubles. Drawn ones lean to a few special values, so it takes two. */
void probe_write_number(te_probe *p) {
  for (int i = 0; i < 2; i++) {
    cJSON *item = cJSON_CreateNumber(te_draw_float(p, "number"));
    emit_and_free(p, "text", cJSON_PrintUnformatted(item));
    cJSON_Delete(item);
  }
}
