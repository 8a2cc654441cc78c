#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "streams.h"

static void emit_error(te_probe *p, BZFILE *file) {
  int code;
  const char *text = BZ2_bzerror(file, &code);
  te_emit_int(p, "error", code);
  te_emit_bytes(p, "error_text", text, strlen(text));
}

static void emit_contents(te_probe *p, const char *path, size_t most) {
  char *contents = calloc(most, 1);
  FILE *file = fopen(path, "rb");
  te_emit_bytes(p, "file", contents, fread(contents, 1, most, file));
  fclose(file);
  free(contents);
}

/* The calls in the style of zlib, on a file of any name in the working folder. */
void probe_named_files(te_probe *p) {
  static const char *const write_modes[] = {"w1", "w1", "wb1", "w0", "2w", "rw1", "w"};
  static const char *const read_modes[] = {"r", "rs", "", "wr"};
  te_bytes in = te_draw_bytes(p, "in", 4096);
  char path[64];
  snprintf(path, sizeof path, "probe-%d.bz2", (int)getpid());
  te_emit_int(p, "opens_what_is_not_there", BZ2_bzopen("no-such-folder/file", "r") != NULL);

  BZFILE *file = BZ2_bzopen(path, write_modes[te_draw_int(p, "write_mode", 0, 6)]);
  te_emit_int(p, "written", BZ2_bzwrite(file, (void *)in.data, (int)in.len));
  te_emit_int(p, "flushed", BZ2_bzflush(file));
  emit_error(p, file);
  BZ2_bzclose(file);
  emit_contents(p, path, ample_room(in.len));
  if (rarely(p, "truncated")) truncate(path, te_draw_int(p, "keep", 0, 40));

  const char *mode = read_modes[te_draw_int(p, "read_mode", 0, 3)];
  file = te_draw_int(p, "already_open", 0, 1) ? BZ2_bzdopen(open(path, O_RDONLY), mode) : BZ2_bzopen(path, mode);
  char *out = malloc(in.len + 1);
  for (int reads = 0, size = 0; reads < 3 && size >= 0; reads++) {
    size = BZ2_bzread(file, out, (int)te_draw_int(p, "room", 0, (int64_t)in.len + 1));
    te_emit_int(p, "read", size);
    if (size > 0) te_emit_bytes(p, "out", out, (size_t)size);
    emit_error(p, file);
  }
  BZ2_bzclose(file);
  free(out);
  remove(path);
}
