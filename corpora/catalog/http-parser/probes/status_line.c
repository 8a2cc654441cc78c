#include "events.h"

/* The start of a response, in one call, with callbacks that only listen. */
void probe_status_line(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 32);
  Listener listener = {p, 0, 0, 0, 0};
  http_parser parser;
  start(&parser, HTTP_RESPONSE, &listener);
  execute(&parser, in.data, in.len);
}
