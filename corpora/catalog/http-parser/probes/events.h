#ifndef PROBES_EVENTS_H
#define PROBES_EVENTS_H

#include <string.h>

#include "http_parser.h"
#include "te_probe.h"

enum { BEGIN, URL, STATUS, FIELD, VALUE, HEADERS_DONE, BODY, DONE, CHUNK, CHUNK_DONE };

/* What the callbacks do besides emitting. Events count from 1, so 0 means never. */
typedef struct {
  te_probe *p;
  int64_t events, fail_at, pause_every;
  /* What on_headers_complete returns: 1 to skip the body, and 2 to upgrade as well. */
  int after_headers;
} Listener;

static inline te_probe *probe_of(http_parser *parser) { return ((Listener *)parser->data)->p; }

static inline int on_event(http_parser *parser, int event) {
  Listener *listener = parser->data;
  te_emit_int(listener->p, "event", event);
  listener->events++;
  if (listener->events == listener->fail_at) return -1;
  if (listener->pause_every && listener->events % listener->pause_every == 0) http_parser_pause(parser, 1);
  return event == HEADERS_DONE ? listener->after_headers : 0;
}

static inline int on_data(http_parser *parser, int event, const char *at, size_t len) {
  te_emit_bytes(probe_of(parser), "data", at, len);
  return on_event(parser, event);
}

static int on_begin(http_parser *parser) { return on_event(parser, BEGIN); }
static int on_url(http_parser *parser, const char *at, size_t len) { return on_data(parser, URL, at, len); }
static int on_status(http_parser *parser, const char *at, size_t len) { return on_data(parser, STATUS, at, len); }
static int on_field(http_parser *parser, const char *at, size_t len) { return on_data(parser, FIELD, at, len); }
static int on_value(http_parser *parser, const char *at, size_t len) { return on_data(parser, VALUE, at, len); }
static int on_chunk_done(http_parser *parser) { return on_event(parser, CHUNK_DONE); }

static int on_headers_done(http_parser *parser) {
  te_probe *p = probe_of(parser);
  if (parser->type == HTTP_REQUEST) te_emit_int(p, "method", parser->method);
  else te_emit_int(p, "status_code", parser->status_code);
  te_emit_int(p, "major", parser->http_major);
  te_emit_int(p, "minor", parser->http_minor);
  te_emit_int(p, "upgrade", parser->upgrade);
  /* -1 where there is none. */
  te_emit_int(p, "content_length", (int64_t)parser->content_length);
  te_emit_int(p, "keep_alive", http_should_keep_alive(parser) != 0);
  return on_event(parser, HEADERS_DONE);
}

static int on_body(http_parser *parser, const char *at, size_t len) {
  te_emit_int(probe_of(parser), "is_final", http_body_is_final(parser) != 0);
  return on_data(parser, BODY, at, len);
}

static int on_chunk(http_parser *parser) {
  te_emit_int(probe_of(parser), "chunk_size", (int64_t)parser->content_length);
  return on_event(parser, CHUNK);
}

static int on_done(http_parser *parser) {
  te_emit_int(probe_of(parser), "keep_alive", http_should_keep_alive(parser) != 0);
  return on_event(parser, DONE);
}

/* One call of the parser. No bytes mean the end of the stream. */
static inline size_t execute(http_parser *parser, const void *data, size_t len) {
  http_parser_settings settings;
  http_parser_settings_init(&settings);
  settings.on_message_begin = on_begin;
  settings.on_url = on_url;
  settings.on_status = on_status;
  settings.on_header_field = on_field;
  settings.on_header_value = on_value;
  settings.on_headers_complete = on_headers_done;
  settings.on_body = on_body;
  settings.on_message_complete = on_done;
  settings.on_chunk_header = on_chunk;
  settings.on_chunk_complete = on_chunk_done;
  size_t parsed = http_parser_execute(parser, &settings, data, len);
  te_emit_int(probe_of(parser), "parsed", (int64_t)parsed);
  te_emit_int(probe_of(parser), "error", HTTP_PARSER_ERRNO(parser));
  return parsed;
}

static inline void start(http_parser *parser, int64_t type, Listener *listener) {
  parser->data = listener;
  http_parser_init(parser, (enum http_parser_type)type);
}

#endif
