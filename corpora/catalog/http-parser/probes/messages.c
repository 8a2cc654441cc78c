#include "feed.h"

#define PICK(p, name, words) words[te_draw_int(p, name, 0, sizeof words / sizeof *words - 1)]

static const char *const TARGETS[] = {"/", "*", "/a?b#c", "http://u@h:1/", "h:443"};
static const char *const VERSIONS[] = {"HTTP/1.1", "HTTP/1.1", "HTTP/1.0", "HTTP/2.0", "HTTP/0.9"};
static const char *const STATUSES[] = {" 200 OK", " 100", " 101 Up", " 199 ", " 204 No", " 304 Same"};
static const char *const HEADERS[] = {
    "Content-Length: 3",   "Content-Length: 0",      "Transfer-Encoding: chunked",
    "Connection: close",   "Connection: keep-alive", "Connection: Upgrade",
    "Upgrade: h2c",        "Transfer-Encoding: br",  "Proxy-Connection: a",
    "content-length:",     "transfer-encoding:",     "connection:",
    "Host: h",             " ",
};
static const char *const ENDINGS[] = {"", "", "", "", "", " ", ", chunked", ",close", ", upgrade , keep-alive"};
static const char *const BODIES[] = {"", "abc", "0\r\n\r\n", "a;x\r\n0123456789\r\n0\r\nT: v\r\n\r\n"};

/* The draws cannot fill it. */
typedef struct { uint8_t data[4096]; size_t len; } Text;

static void add(Text *text, const char *part) {
  memcpy(text->data + text->len, part, strlen(part));
  text->len += strlen(part);
}

static void add_message(te_probe *p, Text *text, int is_request) {
  const char *line_end = rarely(p, "bare_lf") ? "\n" : "\r\n";
  if (is_request) {
    add(text, http_method_str((enum http_method)te_draw_int(p, "method", HTTP_DELETE, HTTP_SOURCE)));
    add(text, " ");
    add(text, PICK(p, "target", TARGETS));
    add(text, " ");
  }
  add(text, PICK(p, "version", VERSIONS));
  if (!is_request) add(text, PICK(p, "status", STATUSES));
  add(text, line_end);
  for (int64_t left = te_draw_int(p, "headers", 0, 4); left > 0; left--) {
    add(text, PICK(p, "header", HEADERS));
    add(text, rarely(p, "odd_ending") ? te_draw_text(p, "odd", 24) : PICK(p, "ending", ENDINGS));
    add(text, line_end);
  }
  add(text, line_end);
  add(text, rarely(p, "odd_body") ? te_draw_text(p, "odd", 64) : PICK(p, "body", BODIES));
}

/* Noise seldom gets past a first line, so these are made of likely parts, and one byte may change. */
void probe_messages(te_probe *p) {
  Text text;
  text.len = 0;
  int64_t type = te_draw_int(p, "type", HTTP_REQUEST, HTTP_RESPONSE);
  for (int64_t left = te_draw_int(p, "messages", 1, 3); left > 0; left--) {
    add_message(p, &text, type == HTTP_REQUEST);
  }
  if (te_draw_int(p, "damaged", 0, 2) == 2) {
    size_t at = (size_t)te_draw_int(p, "damage_at", 0, (int64_t)text.len - 1);
    text.data[at] = (uint8_t)te_draw_int(p, "damage", 0, 255);
  }
  feed(p, rarely(p, "either_type") ? HTTP_BOTH : type, text.data, text.len);
}
