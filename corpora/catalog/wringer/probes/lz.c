#include <stdlib.h>

#include "draws.h"
#include "lz.h"

void probe_lz(te_probe *p) {
  te_bytes data = te_draw_bytes(p, "data", WR_MAX_BLOCK);
  unsigned level = (unsigned)te_draw_int(p, "level", 1, WR_MAX_LEVEL);
  size_t window = draw_window(p);
  if (data.len == 0) {
    te_skip(p);
    return;
  }

  wr_token *tokens = wr_realloc(NULL, data.len * sizeof *tokens);
  size_t count = wr_lz_parse(data.data, data.len, level, window, tokens);
  for (size_t i = 0; i < count; i++) {
    te_emit_int(p, "distance", tokens[i].distance);
    if (tokens[i].distance) te_emit_int(p, "length", tokens[i].length);
  }
  free(tokens);
}
