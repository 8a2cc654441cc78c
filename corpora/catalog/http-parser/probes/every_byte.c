#include "events.h"

static const char REQUEST[] = "PUT a://b/c?d#e HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n01\r\nf\r\n0\r\nG: h\r\n\r\n";

/* Each value of each byte of one request, since the classes of characters are tables. */
void probe_every_byte(te_probe *p) {
  char text[sizeof REQUEST - 1];
  memcpy(text, REQUEST, sizeof text);
  int64_t at = te_draw_int(p, "at", 0, sizeof text - 1);
  text[at] = (char)te_draw_int(p, "byte", 0, 255);
  Listener listener = {p, 0, 0, 0, 0};
  http_parser parser;
  start(&parser, HTTP_REQUEST, &listener);
  execute(&parser, text, sizeof text);
}
