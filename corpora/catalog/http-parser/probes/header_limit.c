#include <stdlib.h>

#include "events.h"

/* A request whose head is about as long as the default limit, because of its URL, a field or a value. */
void probe_header_limit(te_probe *p) {
  static const char *const heads[] = {"GET /", "GET / HTTP/1.1\r\n", "GET / HTTP/1.1\r\nA: "};
  static const char *const tails[] = {" HTTP/1.1\r\n\r\n", ": b\r\n\r\n", "\r\n\r\n"};
  int64_t part = te_draw_int(p, "part", 0, 2);
  size_t len = (size_t)(80 * 1024 + te_draw_int(p, "over", -20, 20));
  char *text = malloc(len);
  memset(text, 'x', len);
  memcpy(text, heads[part], strlen(heads[part]));
  memcpy(text + len - strlen(tails[part]), tails[part], strlen(tails[part]));

  Listener listener = {p, 0, 0, 0, 0};
  http_parser parser;
  start(&parser, HTTP_REQUEST, &listener);
  size_t first = te_draw_int(p, "in_halves", 0, 1) ? len / 2 : len;
  execute(&parser, text, first);
  execute(&parser, text + first, len - first);
  free(text);
}
