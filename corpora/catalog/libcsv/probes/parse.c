#include "events.h"

static int is_filler(unsigned char c) { return c == '_' || c == ' '; }
static int is_bar(unsigned char c) { return c == '|' || c == '\n'; }

static int rarely(te_probe *p, const char *name) { return te_draw_int(p, name, 0, 7) == 7; }

static void draw_settings(te_probe *p, struct csv_parser *parser) {
  if (rarely(p, "set_options")) csv_set_opts(parser, (unsigned char)te_draw_int(p, "options", 0, 31));
  if (rarely(p, "set_delimiter")) csv_set_delim(parser, (unsigned char)te_draw_int(p, "delimiter", 0, 255));
  if (rarely(p, "use_tabs")) csv_set_delim(parser, CSV_TAB);
  if (rarely(p, "set_quote")) csv_set_quote(parser, (unsigned char)te_draw_int(p, "quote", 0, 255));
  if (rarely(p, "set_spaces")) csv_set_space_func(parser, is_filler);
  if (rarely(p, "set_terminators")) csv_set_term_func(parser, is_bar);
  /* All that shows of the block size is that 0 is an error. */
  if (rarely(p, "set_block_size")) csv_set_blk_size(parser, (size_t)te_draw_int(p, "block_size", 0, 200));
}

/* Text in up to eight pieces, with every setting. A piece may end a document, and the parser is then
   used again. After an error, the rest of that piece is dropped. */
void probe_parse(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 70000);
  struct csv_parser parser;
  csv_init(&parser, (unsigned char)te_draw_int(p, "options", 0, 31));
  draw_settings(p, &parser);
  emit_settings(p, &parser);
  void (*on_field)(void *, size_t, void *) = rarely(p, "ignore_fields") ? NULL : emit_field;
  void (*on_row_end)(int, void *) = rarely(p, "ignore_rows") ? NULL : emit_row_end;

  for (int64_t more = te_draw_int(p, "cuts", 0, 7); more >= 0; more--) {
    size_t len = more > 0 ? (size_t)te_draw_int(p, "piece", 0, (int64_t)in.len) : in.len;
    te_emit_int(p, "parsed", (int64_t)csv_parse(&parser, in.data, len, on_field, on_row_end, p));
    te_emit_int(p, "status", csv_error(&parser));
    in.data += len;
    in.len -= len;
    if (more == 0 || rarely(p, "finish")) {
      te_emit_int(p, "finished", csv_fini(&parser, on_field, on_row_end, p) == 0);
      te_emit_int(p, "status", csv_error(&parser));
    }
  }
  csv_free(&parser);
}
