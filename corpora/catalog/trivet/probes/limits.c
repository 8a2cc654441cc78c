#include <stdio.h>
#include <string.h>

#include "te_probe.h"

/* Each script is `before`, then `open` some number of times, `middle`, `close` as often, and `after`. The number is
 * near `limit`. The parts are formats, given the number, or else how many came before if they repeat. */
static const struct {
  int limit;
  const char *before, *open, *middle, *close, *after;
} scripts[] = {
    {15, "set ", "n", " = 1", "", ""},
    {70, "give ", "0", "", "", ""},
    {70, "give real(\"", "1", "\")", "", ""},
    {79, "fail(\"", "m", "\")", "", ""},
    {399, "give len(\"", "t", "\")", "", ""},
    {399, "give len(range(0, %d))", "", "", "", ""},
    {399, "give len(range(0, 200) + range(200, %d))", "", "", "", ""},
    {399, "give len(sort(map(range(0, %d), sqrt)))", "", "", "", ""},
    {398, "give len(split(\"", ",", "\", \",\"))", "", ""},
    {29, "give ", "(", "1", ")", ""},
    {29, "give ", "-", "1", "", ""},
    {29, "give ", "try ", "1 / 0", " else fail(\"%d\")", ""},
    {29, "", "if 1 { ", "give 1", "}", ""},
    {29, "", "if 0 {} else ", "{ give 1 }", "", ""},
    {12, "", "let v%d = 1 ", "give v0", "", ""},
    {9, "", "let v%d = 1 ", "each c in \"ab\" { say(c) }", "", ""},
    {12, "to f(", "v%d, ", ") { give v1 } give f(", "%d, ", ")"},
    {40, "", "set v%d = 1 ", "give v0", "", ""},
    {7, "", "to f%d() {} ", "give f0", "", ""},
    {23, "give [", "%d, ", "]", "", ""},
    {22, "say(", "%d, ", "try 1 else 2)", "", ""},
    {19, "to f(n) { if n { f(n - 1) } else { say(n) } }\nf(%d)", "", "", "", ""},
    {8, "give args", "", "", "", ""},
    {32, "save(\"", "f", "\", \"\")", "", ""},
    {1, "let n = %d - 2 say(try (1 << 63) / n else why(), try (1 << 63) %% n else why())", "", "", "", ""},
    {0, "let n = %d * 1024.0 + 9223372036854775808 say(try round(n) else why()) give round(-n)", "", "", "", ""},
    {999, "", "1 ", "", "", ""},
    {8192, "", "\n", "", "", ""},
};

void probe_limits(te_probe *p) {
  static char source[10000];
  size_t which = (size_t)te_draw_int(p, "script", 0, sizeof scripts / sizeof *scripts - 1), len = 0;
  int number = scripts[which].limit + (int)te_draw_int(p, "beyond", -3, 3);
  len += (size_t)sprintf(source + len, scripts[which].before, number);
  for (int i = 0; i < number; i++) len += (size_t)sprintf(source + len, scripts[which].open, i);
  len += (size_t)sprintf(source + len, scripts[which].middle, number);
  for (int i = 0; i < number; i++) len += (size_t)sprintf(source + len, scripts[which].close, i);
  len += (size_t)sprintf(source + len, scripts[which].after, number);

  if (te_draw_int(p, "list", 0, 1)) te_arg(p, "-l");
  if (te_draw_int(p, "from_file", 0, 1)) {
    te_file(p, "script", source, len);
    te_arg(p, "script");
  } else {
    te_stdin(p, source, len);
    te_arg(p, "-");
  }
  for (int i = 0; i < number && strstr(scripts[which].before, "args"); i++) te_arg(p, "a");
}
