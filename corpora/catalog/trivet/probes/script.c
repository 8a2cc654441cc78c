#include "te_probe.h"

/* Any text as a script, with a file and an input for it to read. */
void probe_script(te_probe *p) {
  te_bytes source = te_draw_bytes(p, "source", 2000), input = te_draw_bytes(p, "input", 500);
  if (te_draw_int(p, "list", 0, 7) == 7) te_arg(p, "-l");
  te_arg(p, "main.tv");
  te_file(p, "main.tv", source.data, source.len);
  te_file(p, "in.txt", input.data, input.len);
  te_stdin(p, input.data, input.len);
}
