/* Lets the exploring build of the C go on after an input that crashes, fails an assertion or exits. Starting
   libFuzzer anew for each would leave no time to explore. */
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>

#include "te_probe.h"

void te_probe_entry(te_probe *p);
_Noreturn void __real_exit(int code);

static sigjmp_buf before_the_probe;
static volatile bool is_in_the_probe;

static void leave_the_probe(int number) {
  if (is_in_the_probe) siglongjmp(before_the_probe, 1);
  signal(number, SIG_DFL);
  raise(number);
}

_Noreturn void __wrap_exit(int code) {
  if (is_in_the_probe) siglongjmp(before_the_probe, 1);
  __real_exit(code);
}

__attribute__((constructor)) static void catch_crashes(void) {
  const int signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
  /* With the signal never blocked, no mask needs saving, which would cost a system call for each input. */
  const struct sigaction action = {.sa_handler = leave_the_probe, .sa_flags = SA_NODEFER};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
}

void te_survive_probe(te_probe *p) {
  is_in_the_probe = true;
  if (sigsetjmp(before_the_probe, 0) == 0) te_probe_entry(p);
  is_in_the_probe = false;
}
