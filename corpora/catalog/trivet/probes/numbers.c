#include "writer.h"

static void put_number(script *s, int may_be_real) {
  int64_t form = te_draw_int(s->p, "form", 0, may_be_real ? 3 : 1);
  if (form == 0) put(s, "%d", (int)te_draw_int(s->p, "small", -300, 300));
  if (form == 1) put_int(s);
  if (form == 2) put_decimal(s);
  if (form == 3) put_real(s);
}

/* A width or precision: none, written out, or left to an argument, in which case it returns 1. */
static int put_field(script *s, const char *before) {
  int64_t form = te_draw_int(s->p, "field", 0, 4);
  if (form == 1) put(s, "%s*", before);
  if (form == 2) put(s, "%s", before);
  if (form >= 3) put(s, "%s%d", before, (int)te_draw_int(s->p, "size", 0, form == 3 ? 12 : 61));
  return form == 1;
}

static void put_format(script *s) {
  static const char letters[] = {'d', 'x', 'X', 'o', 'e', 'E', 'f', 'g', 'G', 's', 'q'};
  char letter = PICK(s, "letter", letters);
  const char *flags = strchr("xXo", letter) ? "-#0" : strchr("sq", letter) ? "-" : "-+ 0";
  put(s, "format(\"<%%");
  for (int64_t count = te_draw_int(s->p, "flags", 0, 3); count > 0; count--) {
    put(s, "%c", flags[te_draw_int(s->p, "flag", 0, (int64_t)strlen(flags) - 1)]);
  }
  int stars = put_field(s, "");
  stars += put_field(s, ".");
  put(s, "%c>\", ", letter);
  while (stars--) put(s, "%d, ", (int)te_draw_int(s->p, "star", -61, 61));
  put_number(s, !strchr("dxXo", letter));
  put(s, ")");
}

static void put_any_format(script *s) {
  put(s, "format(");
  put_text(s, 12);
  for (int64_t count = te_draw_int(s->p, "arguments", 0, 3); count > 0; count--) {
    put(s, ", ");
    if (te_draw_int(s->p, "is_text", 0, 1)) put_text(s, 6);
    else put_number(s, 1);
  }
  put(s, ")");
}

static void put_numeral(script *s) {
  static const char *const pieces[] = {
      "0", "1", "7", "9", "-", "+", " ", "\\x0b", "0x", "0X", "f", "Z", ".", "e", "E-", "inf", "308", "324", "\\x00",
      "922337203685477580", "8", "7fffffffffffffff", "00000000000000000000000000000000000",
  };
  put(s, "\"");
  for (int64_t count = te_draw_int(s->p, "pieces", 0, 4); count > 0; count--) put(s, "%s", PICK(s, "piece", pieces));
  put(s, "\"");
}

static void put_parsing(script *s) {
  static const int bases[] = {0, 2, 8, 10, 16, 36, 35, 37, 1, -1};
  put(s, "[int(t), real(t), try int(t, %d) else why()]", PICK(s, "base", bases));
}

static void put_arithmetic(script *s) {
  static const char *const operators[] = {"+", "-", "*", "/", "%", "<", "==", ">=", "<<", ">>"};
  static const char *const functions[] = {"", "", "round", "sqrt", "-"};
  put(s, "%s(", PICK(s, "function", functions));
  put_number(s, 1);
  if (te_draw_int(s->p, "has_operator", 0, 1)) {
    put(s, " %s ", PICK(s, "operator", operators));
    put_number(s, 1);
  }
  put(s, ")");
}

/* Formatting, parsing and arithmetic, a line at a time. */
void probe_numbers(te_probe *p) {
  static void (*const writers[])(script *) = {put_format, put_format, put_any_format, put_parsing, put_arithmetic};
  script s = {.p = p};
  for (int64_t count = te_draw_int(p, "lines", 1, 12); count > 0; count--) {
    void (*write)(script *) = PICK(&s, "line", writers);
    if (write == put_parsing) {
      put(&s, "set t = ");
      put_numeral(&s);
    }
    put(&s, " say(try ");
    write(&s);
    put(&s, " else why())\n");
  }
  if (te_draw_int(p, "has_digits", 0, 1)) {
    char option[8];
    snprintf(option, sizeof option, "-p%d", (int)te_draw_int(p, "digits", 1, 17));
    te_arg(p, option);
  }
  te_stdin(p, s.text, s.len);
}
