#include "events.h"

/* One call of the parser, with no options. */
void probe_plain_rows(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 512);
  struct csv_parser parser;
  csv_init(&parser, 0);
  csv_parse(&parser, in.data, in.len, emit_field, emit_row_end, p);
  csv_free(&parser);
}
