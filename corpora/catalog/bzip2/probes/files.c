#include <stdio.h>

#include "harm.h"

/* To a writer that fails once it has taken `room` bytes. Which call notices that is not compared. */
static void emit_written(te_probe *p, te_bytes in) {
  unsigned room = rarely(p, "tight") ? (unsigned)te_draw_int(p, "room", 0, (int64_t)in.len + 60) : ample_room(in.len);
  char *out = calloc(room + 1, 1);
  FILE *file = fmemopen(out, room, "r+");
  setvbuf(file, NULL, _IONBF, 0);
  int level = draw_level(p, 1), work_factor = draw_work_factor(p, 1), status;
  int first = (int)te_draw_int(p, "first", 0, (int64_t)in.len), abandons = rarely(p, "abandons");
  unsigned taken = 0, taken_high = 0, written = 0, written_high = 0;

  BZFILE *writer = BZ2_bzWriteOpen(&status, file, level, 0, work_factor);
  if (status == BZ_OK) BZ2_bzWrite(&status, writer, (void *)in.data, first);
  if (status == BZ_OK) BZ2_bzWrite(&status, writer, (void *)(in.data + first), (int)in.len - first);
  if (status == BZ_OK) BZ2_bzWriteClose64(&status, writer, abandons, &taken, &taken_high, &written, &written_high);
  if (!abandons) te_emit_int(p, "status", status);
  if (status == BZ_OK && !abandons) {
    te_emit_int(p, "taken", (int64_t)taken_high << 32 | taken);
    te_emit_int(p, "written", (int64_t)written_high << 32 | written);
    te_emit_bytes(p, "file", out, (size_t)ftell(file));
  }
  if (status != BZ_OK) {
    clearerr(file);
    BZ2_bzWriteClose(&status, writer, 1, NULL, NULL);
  }
  fclose(file);
  free(out);
}

/* From a reader, of which the caller may have read a little already. */
static void emit_read(te_probe *p, te_bytes in) {
  Buffer packed = draw_stream(p, in);
  int ahead = (int)te_draw_int(p, "read_ahead", 0, packed.len < BZ_MAX_UNUSED ? packed.len : BZ_MAX_UNUSED), status;
  FILE *file = fmemopen(packed.data + ahead, packed.len - (unsigned)ahead, "r");
  BZFILE *reader = BZ2_bzReadOpen(&status, file, 0, (int)te_draw_int(p, "small", 0, 1), packed.data, ahead);
  char *out = malloc(in.len + 300);
  for (int64_t left = te_draw_int(p, "reads", 1, 4); left > 0 && status == BZ_OK; left--) {
    int room = left > 1 ? (int)te_draw_int(p, "room", 0, (int64_t)in.len) : (int)in.len + 300;
    int size = BZ2_bzRead(&status, reader, out, room);
    te_emit_int(p, "status", status);
    if (status >= 0) te_emit_bytes(p, "out", out, (size_t)size);
  }

  /* What follows the stream: the bytes that were read in vain, and then those that were not read. */
  void *unused;
  int unused_len;
  BZ2_bzReadGetUnused(&status, reader, &unused, &unused_len);
  te_emit_int(p, "has_ended", status == BZ_OK);
  if (status == BZ_OK) {
    for (int i = 0; i < unused_len; i++) te_emit_int(p, "after", ((uint8_t *)unused)[i]);
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file)) te_emit_int(p, "after", byte);
  }
  BZ2_bzReadClose(&status, reader);
  fclose(file);
  free(out);
  free(packed.data);
}

/* The calls that take a FILE, which here is in memory. */
void probe_files(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  if (te_draw_int(p, "reads_file", 0, 1)) emit_read(p, in);
  else emit_written(p, in);
}
