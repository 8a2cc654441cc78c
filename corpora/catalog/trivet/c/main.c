/* trivet: a small scripting language for sums and reports. compiler.h has the grammar, and builtins.c the library. */
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "lexer.h"
#include "machine.h"
#include "number.h"

#define DEFAULT_STEPS 2000
#define MAX_STEPS 20000
#define MAX_ARGS 8

/* `quit` has the statuses below these. */
enum { BAD_USAGE = 64, BAD_SCRIPT = 65, NO_SCRIPT = 66, SCRIPT_FAILED = 70, NO_OUTPUT = 73, OUT_OF_STEPS = 75 };

static const char usage[] =
    "usage: trivet [-hlr] [-s STEPS] [-p DIGITS] [-o FILE] [-e TEXT | SCRIPT | -] [ARG...]\n"
    "  -l  list the code, and do not run it\n"
    "  -r  seal the script from files and standard input\n";

typedef struct {
  settings settings;
  bool help, list;
  const char *text, *script, *output;
  char **args;
} options;

static int option_number(char letter, const char *text, int max, int64_t *out, fault *f) {
  if (parse_int(text, strlen(text), 10, out) && *out >= 1 && *out <= max) return 0;
  return fail(f, "-%c takes 1 to %d, not '%s'", letter, max, text);
}

/* Letters may share a dash, and a value may follow its letter at once. */
static int parse_options(options *o, char **argv, fault *f) {
  int64_t digits = 0;
  while (*argv && (*argv)[0] == '-' && (*argv)[1]) {
    const char *at = *argv++ + 1;
    if (strcmp(at, "-") == 0) break;
    for (char letter; (letter = *at++);) {
      if (letter == 'h') o->help = true;
      else if (letter == 'l') o->list = true;
      else if (letter == 'r') o->settings.sealed = true;
      else if (!strchr("eops", letter)) return fail(f, "there is no option -%c", letter);
      else {
        const char *text = *at ? at : *argv++;
        if (!text) return fail(f, "-%c needs a value", letter);
        if (letter == 'e') o->text = text;
        if (letter == 'o') o->output = text;
        if (letter == 'p' && option_number(letter, text, MAX_DIGITS, &digits, f)) return 1;
        if (letter == 's' && option_number(letter, text, MAX_STEPS, &o->settings.steps, f)) return 1;
        break;
      }
    }
  }
  o->settings.digits = (int)digits;
  o->script = o->text ? "-e" : *argv ? *argv++ : "-";
  o->args = argv;
  return 0;
}

static int read_script(const options *o, buffer *source, fault *f) {
  if (o->text) buffer_printf(source, "%s", o->text);
  else if (strcmp(o->script, "-") == 0) return read_stream(stdin, "the input", source, f);
  else return read_file(o->script, source, f);
  return 0;
}

/* The script's arguments, each as a number if it is one. */
static int gather_args(char **argv, value *out, fault *f) {
  value items[MAX_ARGS];
  size_t count = 0;
  for (; argv[count]; count++) {
    size_t len = strlen(argv[count]);
    if (count == MAX_ARGS && fail(f, "more than %d arguments", MAX_ARGS)) goto failed;
    if (!parse_number(argv[count], len, &items[count]) && make_text(argv[count], len, &items[count], f)) goto failed;
  }
  return take_list(items, count, out, f);
failed:
  release_all(items, count);
  return 1;
}

static int complain(int status, const fault *f) {
  fprintf(stderr, "trivet: %s\n", f->message);
  if (status == BAD_USAGE) fputs(usage, stderr);
  return status;
}

static int run(machine *m) {
  if (!machine_run(m) || m->state == QUIT) return m->status;
  int status = complain(m->state == EXHAUSTED ? OUT_OF_STEPS : SCRIPT_FAILED, &m->fault);
  fwrite(m->trace.bytes, 1, m->trace.len, stderr);
  return status;
}

int main(int argc, char **argv) {
  options o = {.settings.steps = DEFAULT_STEPS};
  buffer source = {0};
  program p = {0};
  value args;
  machine m;
  fault f;
  int status = 0;

  if (parse_options(&o, argv + (argc > 0), &f) || gather_args(o.args, &args, &f)) return complain(BAD_USAGE, &f);
  if (o.help) {
    fputs(usage, stdout);
    goto done;
  }
  if (read_script(&o, &source, &f)) {
    status = complain(NO_SCRIPT, &f);
    goto done;
  }
  int bad_line = compile(&p, source.len ? source.bytes : "", source.len, &f);
  if (bad_line) {
    fprintf(stderr, "%s:%d: %s\n", o.script, bad_line, f.message);
    status = BAD_SCRIPT;
    goto done;
  }

  machine_init(&m, &p, o.settings);
  machine_define(&m, "args", retain(args));
  if (o.list) program_list(&p, &m.output);
  else status = run(&m);
  /* What was said before a failure is written too. */
  if (o.output && write_file(o.output, "wb", m.output.bytes, m.output.len, &f)) status = complain(NO_OUTPUT, &f);
  if (!o.output && m.output.len) fwrite(m.output.bytes, 1, m.output.len, stdout);
  machine_free(&m);
done:
  program_free(&p);
  free(source.bytes);
  release(args);
  return status;
}
