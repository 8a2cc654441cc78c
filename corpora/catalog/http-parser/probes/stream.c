#include "feed.h"

/* Any bytes. The limit on a head is global in the C, so each input sets it. */
void probe_stream(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 8192);
  int64_t limit = rarely(p, "low_limit") ? te_draw_int(p, "limit", 1, 300) : 80 * 1024;
  http_parser_set_max_header_size((uint32_t)limit);
  feed(p, te_draw_int(p, "type", HTTP_REQUEST, HTTP_BOTH), in.data, in.len);
}
