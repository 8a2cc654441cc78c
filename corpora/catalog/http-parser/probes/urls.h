#ifndef PROBES_URLS_H
#define PROBES_URLS_H

#include "http_parser.h"
#include "te_probe.h"

static inline void emit_url(te_probe *p, te_bytes text, int is_connect) {
  struct http_parser_url url;
  http_parser_url_init(&url);
  int is_valid = http_parser_parse_url((const char *)text.data, text.len, is_connect, &url) == 0;
  te_emit_int(p, "valid", is_valid);
  if (!is_valid) return;
  for (int field = 0; field < UF_MAX; field++) {
    int is_set = url.field_set >> field & 1;
    te_emit_int(p, "is_set", is_set);
    if (!is_set) continue;
    te_emit_int(p, "offset", url.field_data[field].off);
    te_emit_int(p, "length", url.field_data[field].len);
  }
  te_emit_int(p, "port", url.port);
}

#endif
