/* Lets exploring go on after an input on which the C or the Rust crashes, aborts or exits. Starting libFuzzer anew
   for each would leave no time to explore. */
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

_Noreturn void __real_exit(int code);

static sigjmp_buf before_the_probe;
static _Thread_local volatile bool is_in_the_probe;

/* Returns only outside a probe. */
void te_leave_the_probe(void) {
  if (is_in_the_probe) siglongjmp(before_the_probe, 1);
}

static void on_crash(int number) {
  te_leave_the_probe();
  signal(number, SIG_DFL);
  raise(number);
}

_Noreturn void __wrap_exit(int code) {
  te_leave_the_probe();
  __real_exit(code);
}

__attribute__((constructor)) static void catch_crashes(void) {
  const int signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
  /* With the signal never blocked, no mask needs saving, which would cost a system call for each input. */
  const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_NODEFER};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
}

void te_survive(void (*probe)(void *), void *argument) {
  is_in_the_probe = true;
  if (sigsetjmp(before_the_probe, 0) == 0) probe(argument);
  is_in_the_probe = false;
}
