/* Runs a program. Every script ends, since it has only so many steps and its values are only so big. */
#ifndef TRIVET_MACHINE_H
#define TRIVET_MACHINE_H

#include "compiler.h"

typedef struct {
  int64_t steps;
  int digits;  /* for write_real */
  bool sealed; /* from files and standard input */
} settings;

struct machine {
  const program *program;
  settings settings;
  struct {
    bool is_set;
    value value;
  } globals[MAX_GLOBALS];
  int depth;
  enum { RUNNING, EXHAUSTED, QUIT } state; /* `try` catches a failure only while it is running */
  int status;                              /* that `quit` was given */
  fault fault, caught;
  buffer output, trace;
};

void machine_init(machine *m, const program *p, settings s);
/* Takes the value, which is dropped if the program has no such global. */
void machine_define(machine *m, const char *name, value v);
int machine_call(machine *m, value callee, const value *args, size_t count, value *out);
/* Runs the script and shows what it gives, unless that is nil. After a failure, `trace` says where it was. */
int machine_run(machine *m);
void machine_free(machine *m);

#endif
