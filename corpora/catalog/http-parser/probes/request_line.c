#include "events.h"

/* The start of a request, in one call, with callbacks that only listen. */
void probe_request_line(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 48);
  Listener listener = {p, 0, 0, 0, 0};
  http_parser parser;
  start(&parser, HTTP_REQUEST, &listener);
  execute(&parser, in.data, in.len);
}
