#include <string.h>

#include "http_parser.h"
#include "te_probe.h"

static void emit_text(te_probe *p, const char *name, const char *text) {
  te_emit_bytes(p, name, text, strlen(text));
}

/* The text of every method, status and error, and of numbers that are none. */
void probe_names(te_probe *p) {
  int number = (int)te_draw_int(p, "number", 0, 999);
  emit_text(p, "method", http_method_str((enum http_method)number));
  emit_text(p, "status", http_status_str((enum http_status)number));
  if (number <= HPE_INVALID_TRANSFER_ENCODING) {
    emit_text(p, "error", http_errno_name((enum http_errno)number));
    emit_text(p, "description", http_errno_description((enum http_errno)number));
  }
  te_emit_int(p, "version", (int64_t)http_parser_version());
}
