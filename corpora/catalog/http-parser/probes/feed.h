#ifndef PROBES_FEED_H
#define PROBES_FEED_H

#include "events.h"

static inline int rarely(te_probe *p, const char *name) { return te_draw_int(p, name, 0, 7) == 7; }

/* Resumes after each pause. Says whether all was parsed, which an error or an upgrade prevents. */
static inline int feed_piece(http_parser *parser, const uint8_t *data, size_t len) {
  while (len > 0) {
    size_t parsed = execute(parser, data, len);
    if (HTTP_PARSER_ERRNO(parser) != HPE_PAUSED) return parsed == len;
    http_parser_pause(parser, 0);
    data += parsed;
    len -= parsed;
  }
  return 1;
}

/* Parses a whole stream, at once or in pieces of one size, with callbacks that may fail or pause. */
static inline void feed(te_probe *p, int64_t type, const uint8_t *data, size_t len) {
  Listener listener = {p, 0, 0, 0, 0};
  if (rarely(p, "fails")) listener.fail_at = te_draw_int(p, "fail_at", 1, 30);
  if (rarely(p, "pauses")) listener.pause_every = te_draw_int(p, "pause_every", 1, 7);
  if (rarely(p, "skips_body")) listener.after_headers = (int)te_draw_int(p, "after_headers", 1, 3);
  http_parser parser;
  start(&parser, type, &listener);
  parser.lenient_http_headers = te_draw_int(p, "lenient", 0, 3) == 3;

  size_t piece = te_draw_int(p, "in_pieces", 0, 1) ? (size_t)te_draw_int(p, "piece", 1, 100) : len;
  for (size_t at = 0; at < len; at += piece) {
    if (!feed_piece(&parser, data + at, len - at < piece ? len - at : piece)) break;
  }
  execute(&parser, NULL, 0);
}

#endif
