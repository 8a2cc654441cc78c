#include <stdio.h>
#include <string.h>

#include "te_probe.h"

#define COUNT(array) (int64_t)(sizeof(array) / sizeof *(array))

/* It shows the effect of every option, and spends steps until it has none. */
static const char script[] =
    "say(2 / 3.0, args)\n"
    "say(try line() else why(), try load(\"old\") else why(), try save(\"new\", \"n\") else why())\n"
    "if args == [] { give 1e-5 / 3 }\n"
    "let n = 0 while args[0] { set n = n + 1 if n % 50 == 1 { say(n) } }\n";

static const char *const words[] = {
    "-h", "-l", "-r", "-rl", "-lr", "-s", "-p", "-o", "-e", "-ro", "-onew", "-oold", "-p3", "-s20000", "-s20001",
    "--", "-", "-egive args", "-x", "-r-", "main.tv", "main.tv", "old", "new", "a-b.c", "a_b", ".hidden",
    "0", "0x1F", "1.5", "", script,
};

/* Command lines, right and wrong. */
void probe_command(te_probe *p) {
  for (int64_t count = te_draw_int(p, "count", 0, 6); count > 0; count--) {
    char number[16];
    int64_t word = te_draw_int(p, "word", -4, COUNT(words) - 1);
    if (word >= 0) {
      te_arg(p, words[word]);
    } else if (word >= -2) {
      te_arg(p, te_draw_text(p, "text", word == -1 ? 6 : 410));
    } else {
      te_arg(p, word == -3 ? "-p" : "-s");
      snprintf(number, sizeof number, "%d", (int)te_draw_int(p, "number", -1, word == -3 ? 18 : 200));
      te_arg(p, number);
    }
  }
  te_file(p, "main.tv", script, strlen(script));
  te_file(p, "old", "give \"what was there before\"", 28);
  te_stdin(p, script, strlen(script));
}
