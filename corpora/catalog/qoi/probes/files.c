#include <stdio.h>
#include <unistd.h>

#include "images.h"

/* Writes a row to a file of any name in the working folder, or in a folder that is not there, and
   reads it back. An empty row is refused, and leaves no image to read. */
void probe_files(te_probe *p) {
  te_bytes bytes = te_draw_bytes(p, "pixels", 20000);
  qoi_desc desc = {0, 1, (unsigned char)te_draw_int(p, "channels", 3, 4), QOI_LINEAR}, found;
  desc.width = (unsigned)(bytes.len / desc.channels);
  int is_lost = te_draw_int(p, "no_such_folder", 0, 7) == 7;
  char path[64];
  snprintf(path, sizeof path, "%sprobe-%d.qoi", is_lost ? "no-such-folder/" : "", (int)getpid());

  te_emit_int(p, "written", qoi_write(path, bytes.data, &desc));
  int channels = te_draw_int(p, "convert", 0, 1) ? (int)te_draw_int(p, "wanted", 3, 4) : 0;
  emit_decoded(p, qoi_read(path, &found, channels), &found, channels);
  remove(path);
}
