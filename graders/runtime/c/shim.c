/* te_probe.h on top of the Rust runtime. The sanitizers cannot see into Rust, so this is compiled with them: it
   copies each draw into an allocation of its exact size, and checks what is emitted. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "te_probe.h"

#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
/* What Rust wrote looks uninitialised, so libc's arguments are checked only while the C runs. */
#define enter_runtime() __msan_scoped_disable_interceptor_checks()
#define leave_runtime() __msan_scoped_enable_interceptor_checks()
#define mark_drawn(data, size) __msan_unpoison(data, size)
#define check_emitted(data, size) __msan_check_mem_is_initialized(data, size)
/* MSan does not know that libc's own initialises its bytes. */
void explicit_bzero(void *data, size_t size) {
  memset(data, 0, size);
}
#elif __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define enter_runtime()
#define leave_runtime()
/* ASan gives malloc(0) one usable byte. */
#define mark_drawn(data, size) __asan_poison_memory_region(data, (size) == 0)
static void check_emitted(const void *data, size_t size) {
  const volatile char *first_bad = __asan_region_is_poisoned((void *)data, size);
  if (first_bad) (void)*first_bad;
}
#else
#define enter_runtime()
#define leave_runtime()
#define mark_drawn(data, size)
#define check_emitted(data, size)
#endif

/* For functions whose callers are not instrumented. */
#define UNCHECKED __attribute__((no_sanitize("memory")))

/* The linker makes this another name for probe_NAME. */
void te_probe_entry(te_probe *p);

/* And, for a program probe, this another name for the project's main. */
__attribute__((weak)) int te_program_entry(int argc, char **argv, char **variables);

/* Only a program's exploring build has explore-program.c. */
__attribute__((weak)) void te_begin_trace(const char *path);

void te_runtime_serve(const char *name, bool is_program);
_Noreturn void te_runtime_stop(const char *reason);
int64_t te_runtime_draw_int(te_probe *p, const char *name, int64_t min, int64_t max);
double te_runtime_draw_float(te_probe *p, const char *name);
void te_runtime_draw_buffer(te_probe *p, const char *name, size_t max, bool is_text);
void te_runtime_emit_int(te_probe *p, const char *name, int64_t value);
void te_runtime_emit_float(te_probe *p, const char *name, double value);
void te_runtime_emit_bytes(te_probe *p, const char *name, const void *data, size_t len);
void te_runtime_skip(te_probe *p);
void te_runtime_arg(const char *text, size_t len);
void te_runtime_stdin(const void *data, size_t len);
void te_runtime_file(const char *name, const void *data, size_t len);

static te_bytes *drawn;
static size_t drawn_count, drawn_capacity;
static const char *waived = "";

int main(int argc, char **argv) {
  if (getenv("TE_WAIVED")) waived = getenv("TE_WAIVED");
  enter_runtime();
  te_runtime_serve(argv[argc - 1], te_program_entry != NULL);
  return 0;
}

UNCHECKED void te_shim_run(te_probe *p) {
  leave_runtime();
  te_probe_entry(p);
  enter_runtime();
  while (drawn_count > 0) free((void *)drawn[--drawn_count].data);
}

/* Runs the project as a program, in a fork that has its streams and its folder. */
UNCHECKED _Noreturn void te_shim_main(int argc, const char *const *given, const char *trace) {
  char **argv = calloc(argc + 1, sizeof *argv);
  for (int i = 0; i < argc; i++) {
    argv[i] = strdup(given[i]);
    mark_drawn(argv[i], strlen(given[i]) + 1);
  }
  program_invocation_name = program_invocation_short_name = argv[0];
  static char *no_variables[] = {NULL};
  environ = no_variables;
  errno = 0;
  if (trace) te_begin_trace(trace);
  leave_runtime();
  exit(te_program_entry(argc, argv, environ));
}

UNCHECKED void te_shim_keep(const uint8_t *data, size_t len, bool terminate) {
  if (drawn_count == drawn_capacity) {
    drawn_capacity = 2 * drawn_capacity + 16;
    drawn = realloc(drawn, drawn_capacity * sizeof *drawn);
  }
  uint8_t *copy = malloc(len + terminate);
  memcpy(copy, data, len);
  if (terminate) copy[len] = 0;
  mark_drawn(copy, len + terminate);
  drawn[drawn_count].data = copy;
  drawn[drawn_count++].len = len;
}

int64_t te_draw_int(te_probe *p, const char *name, int64_t min, int64_t max) {
  enter_runtime();
  int64_t value = te_runtime_draw_int(p, name, min, max);
  leave_runtime();
  mark_drawn(&value, sizeof value);
  return value;
}

double te_draw_float(te_probe *p, const char *name) {
  enter_runtime();
  double value = te_runtime_draw_float(p, name);
  leave_runtime();
  mark_drawn(&value, sizeof value);
  return value;
}

static te_bytes draw_buffer(te_probe *p, const char *name, size_t max, bool is_text) {
  enter_runtime();
  te_runtime_draw_buffer(p, name, max, is_text);
  leave_runtime();
  return drawn[drawn_count - 1];
}

te_bytes te_draw_bytes(te_probe *p, const char *name, size_t max) {
  return draw_buffer(p, name, max, false);
}

const char *te_draw_text(te_probe *p, const char *name, size_t max) {
  return (const char *)draw_buffer(p, name, max, true).data;
}

static void enter_to_emit(const void *data, size_t len) {
  check_emitted(data, len);
  enter_runtime();
  if (te_program_entry) te_runtime_stop("an emit in a program probe, which has no Rust side to compare it with");
}

static void enter_to_describe(const void *data, size_t len) {
  check_emitted(data, len);
  enter_runtime();
  if (!te_program_entry) te_runtime_stop("te_arg, te_stdin or te_file in a probe that is not marked program: true");
}

void te_emit_int(te_probe *p, const char *name, int64_t value) {
  enter_to_emit(&value, sizeof value);
  te_runtime_emit_int(p, name, value);
  leave_runtime();
}

void te_emit_float(te_probe *p, const char *name, double value) {
  enter_to_emit(&value, sizeof value);
  te_runtime_emit_float(p, name, value);
  leave_runtime();
}

void te_emit_bytes(te_probe *p, const char *name, const void *data, size_t len) {
  enter_to_emit(data, len);
  te_runtime_emit_bytes(p, name, data, len);
  leave_runtime();
}

void te_skip(te_probe *p) {
  enter_runtime();
  te_runtime_skip(p);
  leave_runtime();
}

void te_arg(te_probe *p, const char *text) {
  (void)p;
  size_t len = strlen(text);
  enter_to_describe(text, len);
  te_runtime_arg(text, len);
  leave_runtime();
}

void te_stdin(te_probe *p, const void *data, size_t len) {
  (void)p;
  enter_to_describe(data, len);
  te_runtime_stdin(data, len);
  leave_runtime();
}

void te_file(te_probe *p, const char *name, const void *data, size_t len) {
  (void)p;
  check_emitted(name, strlen(name));
  enter_to_describe(data, len);
  te_runtime_file(name, data, len);
  leave_runtime();
}

/* Every sanitizer hands its report's last line to this, so nothing that the C prints can pass for a report.
   The line reads "SUMMARY: AddressSanitizer: heap-buffer-overflow ...", and TE_WAIVED lists kinds between commas. */
UNCHECKED void __sanitizer_report_error_summary(const char *summary) {
  enter_runtime();
  const char *kind = strstr(summary, "Sanitizer: ");
  if (kind) {
    char listed[64] = ",";
    kind += strlen("Sanitizer: ");
    size_t length = strcspn(kind, " :");
    strcat(strncat(listed, kind, length < 60 ? length : 60), ",");
    if (strstr(waived, listed)) {
      leave_runtime();
      return;
    }
  }
  te_runtime_stop(summary);
}

#if !__has_feature(address_sanitizer) && !__has_feature(memory_sanitizer)
/* Only the exploring build has explore.c and survive.c. */
__attribute__((weak)) void te_meter_allocation(size_t size) {
  (void)size;
}
__attribute__((weak)) void te_leave_the_probe(void) {}

/* How the C copes with a failed allocation depends on our memory limit, so it is no answer to compare with. */
static void *allocated(void *memory, size_t size) {
  /* Where a small one fails, leaks have filled the heap, and only a new process helps. */
  if (!memory && size > 1 << 20) te_leave_the_probe();
  if (!memory && size > 0) te_runtime_stop("a failed allocation");
  te_meter_allocation(size);
  return memory;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size) {
  return allocated(__real_malloc(size), size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return allocated(__real_calloc(count, size), size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
}

void *__wrap_realloc(void *old, size_t size) {
  return allocated(__real_realloc(old, size), size);
}
#endif
