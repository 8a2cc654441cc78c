#include "events.h"

/* The defaults, and that what is set can be read back. */
void probe_settings(te_probe *p) {
  struct csv_parser parser;
  csv_init(&parser, (unsigned char)te_draw_int(p, "options", 0, 31));
  emit_settings(p, &parser);
  csv_set_opts(&parser, (unsigned char)te_draw_int(p, "new_options", 0, 31));
  csv_set_delim(&parser, (unsigned char)te_draw_int(p, "delimiter", 0, 255));
  csv_set_quote(&parser, (unsigned char)te_draw_int(p, "quote", 0, 255));
  emit_settings(p, &parser);
}
