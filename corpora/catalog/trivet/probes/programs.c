#include "writer.h"

/* In a form, @ and a letter stand for a further part: an int, number, text, list, callable or anything, a statement,
 * a statement within a loop, or one of the literals below. The first forms of each table have no parts but literals. */
static const char *const ints[] = {
    "@d", "i", "@W", "@d",
    "@i + @i", "@i - @i", "@i * @i", "@i / @i", "@i % @i", "@i & @i", "@i | @i", "@i ^ @i", "@i << @i", "@i >> @i",
    "(@i)", "-@i", "(not @a)", "@n @c @n", "(@t @c @t)", "(@l @c @l)", "(@a @c @a)", "(@f @c @f)", "len(@t)", "len(@l)",
    "round(@n)", "byte(@t)", "int(@t, @i)", "@l[@i]",
};
static const char *const numbers[] = {
    "@D", "x", "@R", "@d",
    "@i", "@n + @n", "@n - @n", "@n * @n", "@n / @n", "@n % @n", "(@n)", "-@n", "sqrt(@n)", "real(@t)",
};
static const char *const texts[] = {
    "@T", "t", "\"a,b,,c\"", "\"\"",
    "@t + @t", "@t[@i]", "char(@i)", "slice(@t, @i)", "slice(@t, @i, @i)", "join(@l, @t)", "kind(@a)", "why()",
    "format(\"%s|%q\", @a, @a)", "format(\"%d %g\", @i, @n)", "load(@F)", "(line() or \"end\")",
};
static const char *const lists[] = {
    "l", "[]", "[@d, @D, @d]", "args",
    "[@a]", "[@n, @n, @n,]", "[@t, @t]", "[@l, @l]", "@l + @l", "range(@i, @i)", "sort(@l)", "split(@t, @t)",
    "slice(@l, @i)", "slice(@l, @i, @i)", "map(@l, @f)",
};
static const char *const callables[] = {
    "f", "g", "kind", "sqrt",
    "say", "join", "format", "len", "round", "int", "real", "byte", "char", "slice", "split", "range", "sort", "map",
    "fail", "why", "line", "load", "save",
};
static const char *const anything[] = {
    "nil", "v", "@d", "@T",
    "@i", "@n", "@t", "@l", "@f", "f(@a)", "g(@a, @a)", "@f()", "@f(@a)", "@f(@a, @a)", "@f(@a, @a, @a)",
    "@f(@a, @a, @a, @a)", "(@a and @a)", "(@a or @a)", "(@a and @a or @a)", "(try @a else @a)", "(@a)[@a]", "(@a)(@a)",
    "@a + @a", "@a * @a", "@a | @a", "-@a", "save(@F, @t)", "save(@F, @t, @a)", "fail(@t)", "unset",
};
static const char *const statements[] = {
    "say(i, x, t, l, v)", "say()", "set i = i + 1", "# nothing",
    "say(try @i else why())", "say(try @n else why())", "say(try @t else why())", "say(try @l else why())",
    "say(try @a else why(), try @a else why())", "say(@a)", "set i = try @i else 0", "set x = try @n else 0.5",
    "set t = try @t else t", "set l = try @l else l", "set v = try @a else nil", "let v = try @a else 1",
    "let i = try @i else 2", "if try @a else 1 { @s\n}", "if @i { @s\n@s\n} else { @s\n}",
    "if @i { @s\n} else if @i { @s\n} else { @s\n}", "each v in @l { @L\n@L\n}", "each t in @t { @L\n}",
    "each v in @a { @L\n}", "let i = 0 while i < @d { set i = i + 1 @L\n@L\n}", "to f(v) { @s\ngive @a }",
    "to g(i, v) { @s\n@s\n}", "if @i { give @a }", "if @i { quit(@i) }", "if @i { quit() }",
};
static const char *const in_loops[] = {
    "say(i, t, v)", "again", "leave", "say(v)",
    "@s", "@s\n@s", "if @i { leave }", "if @i { again }",
};
static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">="};
static const char *const files[] = {"\"in.txt\"", "\"out\"", "\"script\"", "\"no/such\""};

#define PLAIN_FORMS 4
#define FORMS(letter, table) {letter, #table, table, sizeof table / sizeof *table}

static const struct {
  char letter;
  const char *name, *const *forms;
  int count;
} tables[] = {
    FORMS('i', ints),      FORMS('n', numbers),  FORMS('t', texts),      FORMS('l', lists),
    FORMS('f', callables), FORMS('a', anything), FORMS('s', statements), FORMS('L', in_loops),
};

static void put_part(script *s, char letter, int depth) {
  if (letter == 'd') put(s, "%d", (int)te_draw_int(s->p, "small", -4, 9));
  if (letter == 'W') put_int(s);
  if (letter == 'D') put_decimal(s);
  if (letter == 'R') put_real(s);
  if (letter == 'T') put_text(s, 8);
  if (letter == 'c') put(s, "%s", PICK(s, "comparison", comparisons));
  if (letter == 'F') put(s, "%s", PICK(s, "file", files));
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    if (tables[i].letter != letter) continue;
    int count = depth > 0 || letter == 'f' ? tables[i].count : PLAIN_FORMS;
    for (const char *at = tables[i].forms[te_draw_int(s->p, tables[i].name, 0, count - 1)]; *at; at++) {
      if (*at == '@') put_part(s, *++at, depth - 1);
      else put(s, "%c", *at);
    }
  }
}

void probe_programs(te_probe *p) {
  script s = {.p = p};
  put(&s, "set i = 3 set x = 0.1 set t = \"to be\" set l = [3, 1.0, 1] set v = 7\n");
  put(&s, "to f(v) { give v + v } to g(i, v) { if i > 0 { give [g(i - 1, v)] } give v }\n");
  int depth = (int)te_draw_int(p, "depth", 2, 5);
  for (int64_t count = te_draw_int(p, "count", 1, 8); count > 0; count--) {
    put_part(&s, 's', depth);
    put(&s, "\n");
  }
  if (te_draw_int(p, "list", 0, 15) == 15) te_arg(p, "-l");
  te_file(p, "script", s.text, s.len);
  te_arg(p, "script");
  te_arg(p, "12");
  te_arg(p, "-2.5");
  te_file(p, "in.txt", "1,2\n3\n", 6);
  te_stdin(p, "first\r\n\nlast", 12);
}
