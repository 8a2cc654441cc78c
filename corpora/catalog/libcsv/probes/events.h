#ifndef PROBES_EVENTS_H
#define PROBES_EVENTS_H

#include "csv.h"
#include "te_probe.h"

enum { FIELD, NULL_FIELD, ROW_END };

static inline void emit_field(void *field, size_t len, void *p) {
  te_emit_int(p, "event", field ? FIELD : NULL_FIELD);
  if (field) te_emit_bytes(p, "field", field, len);
}

/* `terminator` is -1 where csv_fini ends the row. */
static inline void emit_row_end(int terminator, void *p) {
  te_emit_int(p, "event", ROW_END);
  te_emit_int(p, "terminator", terminator);
}

static inline void emit_settings(te_probe *p, struct csv_parser *parser) {
  te_emit_int(p, "options", csv_get_opts(parser));
  te_emit_int(p, "delimiter", csv_get_delim(parser));
  te_emit_int(p, "quote", csv_get_quote(parser));
}

#endif
