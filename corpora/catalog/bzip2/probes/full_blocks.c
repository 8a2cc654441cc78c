#include <stdio.h>

#include "long_data.h"

/* In one call, or by way of a FILE, which makes many. */
static Buffer draw_compressed(te_probe *p, te_bytes in, int level) {
  if (te_draw_int(p, "by_file", 0, 1) == 0) return compressed(in, level, 0);
  Buffer out = {calloc(ample_room(in.len), 1), 0};
  FILE *file = fmemopen(out.data, ample_room(in.len), "r+");
  int status;
  BZFILE *writer = BZ2_bzWriteOpen(&status, file, level, 0, 0);
  BZ2_bzWrite(&status, writer, (void *)in.data, (int)in.len);
  BZ2_bzWriteClose(&status, writer, 0, NULL, &out.len);
  fclose(file);
  return out;
}

/* Inputs that about fill a block, which holds 19 bytes less than 100,000 for each level, both ways. */
void probe_full_blocks(te_probe *p) {
  int level = rarely(p, "level_2") ? 2 : 1;
  size_t len = (size_t)(100000 * level + te_draw_int(p, "over", -22, 2000));
  te_bytes in = {draw_long_data(p, len), len};
  Buffer stream = draw_compressed(p, in, level);
  te_emit_bytes(p, "compressed", stream.data, stream.len);
  emit_decompressed(p, stream.data, stream.len, (unsigned)len, (int)te_draw_int(p, "small", 0, 1));
  free(stream.data);
  free((void *)in.data);
}
