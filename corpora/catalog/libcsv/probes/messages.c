#include <string.h>

#include "csv.h"
#include "te_probe.h"

/* The text of each status, and of the numbers around them. */
void probe_messages(te_probe *p) {
  const char *message = csv_strerror((int)te_draw_int(p, "status", -2, CSV_EINVALID + 2));
  te_emit_bytes(p, "message", message, strlen(message));
}
