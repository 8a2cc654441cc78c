#include "csv.h"
#include "te_probe.h"

/* Quotes a field into a buffer, and then into a stream, either of which may be too small. */
void probe_write_field(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", 4096);
  int is_custom = (int)te_draw_int(p, "custom_quote", 0, 1);
  unsigned char quote = is_custom ? (unsigned char)te_draw_int(p, "quote", 0, 255) : CSV_QUOTE;

  size_t needed = is_custom ? csv_write2(NULL, 0, in.data, in.len, quote) : csv_write(NULL, 0, in.data, in.len);
  te_emit_int(p, "needed", (int64_t)needed);

  size_t room = (size_t)te_draw_int(p, "room", 0, (int64_t)needed + 2);
  uint8_t *out = calloc(room, 1);
  size_t size = is_custom ? csv_write2(out, room, in.data, in.len, quote) : csv_write(out, room, in.data, in.len);
  te_emit_int(p, "size", (int64_t)size);
  te_emit_bytes(p, "buffer", out, room);
  free(out);

  /* A writer that fails once it has taken `room` bytes. */
  out = calloc(room + 1, 1);
  FILE *stream = fmemopen(out, room, "r+");
  setvbuf(stream, NULL, _IONBF, 0);
  int status = is_custom ? csv_fwrite2(stream, in.data, in.len, quote) : csv_fwrite(stream, in.data, in.len);
  te_emit_int(p, "written", status != EOF);
  if (status != EOF) te_emit_bytes(p, "stream", out, (size_t)ftell(stream));
  fclose(stream);
  free(out);
}
