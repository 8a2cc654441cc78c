/* Joins libFuzzer to the runtime, for the C and the Rust alike. The linker sends every traced comparison through
   here first. Their count is a measure of work that, unlike time, is the same on every run. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/personality.h>
#include <unistd.h>

enum { COMPARISONS_KEPT = 64, OVERWORKED = 114 };

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test_one)(const uint8_t *data, size_t size));
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
void te_survive(void (*probe)(void *), void *argument);

/* `Engine` of src/explore/engine.rs. */
static struct engine {
  __typeof__(LLVMFuzzerRunDriver) *run;
  __typeof__(LLVMFuzzerMutate) *mutate;
  __typeof__(te_survive) *survive;
  bool is_exploring;
  uint64_t work, work_limit;
  size_t unequal_count;
  struct comparison {
    uint64_t operands[2];
    uint32_t bits;
    bool is_constant;
  } unequal[COMPARISONS_KEPT];
} engine = {.run = LLVMFuzzerRunDriver, .mutate = LLVMFuzzerMutate, .survive = te_survive, .work_limit = UINT64_MAX};

void te_runtime_use_engine(struct engine *engine);
size_t te_runtime_mutate(uint8_t *data, size_t size, size_t capacity, unsigned seed);

__attribute__((constructor)) static void start(int argc, char **argv) {
  (void)argc;
  /* Value profiles see addresses, so exploring repeats itself only where they do. A container may refuse. */
  int persona = personality(0xffffffff);
  if (!(persona & ADDR_NO_RANDOMIZE) && personality(persona | ADDR_NO_RANDOMIZE) != -1) execv("/proc/self/exe", argv);
  te_runtime_use_engine(&engine);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  return te_runtime_mutate(data, size, capacity, seed);
}

/* Clearing a table makes no comparison, and can be most of an input's cost. A huge one is seldom all touched. */
void te_meter_allocation(size_t size) {
  enum { MOST_TOUCHED = 1 << 20, BYTES_FOR_A_UNIT = 8 };
  engine.work += (size < MOST_TOUCHED ? size : MOST_TOUCHED) / BYTES_FOR_A_UNIT;
}

static inline bool meter(void) {
  if (++engine.work > engine.work_limit) _exit(OVERWORKED);
  return engine.is_exploring;
}

/* A tail call, since libFuzzer tells comparisons apart by its return address. Small operands are mostly loop
   counters, but a byte that is compared with a constant is mostly the input's. */
#define TRACE(name, width, constant)                                                                  \
  void __real___sanitizer_cov_trace_##name(uint##width##_t a, uint##width##_t b);                     \
  void __wrap___sanitizer_cov_trace_##name(uint##width##_t a, uint##width##_t b) {                    \
    if (!meter()) return;                                                                             \
    if (a != b && ((a | b) >> 8 != 0 || (constant && width == 8))) {                                  \
      engine.unequal[engine.unequal_count++ % COMPARISONS_KEPT] = (struct comparison){{a, b}, width, constant}; \
    }                                                                                                 \
    __attribute__((musttail)) return __real___sanitizer_cov_trace_##name(a, b);                       \
  }

TRACE(cmp1, 8, false)
TRACE(cmp2, 16, false)
TRACE(cmp4, 32, false)
TRACE(cmp8, 64, false)
TRACE(const_cmp1, 8, true)
TRACE(const_cmp2, 16, true)
TRACE(const_cmp4, 32, true)
TRACE(const_cmp8, 64, true)

void __real___sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases);
void __wrap___sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
  if (!meter()) return;
  __attribute__((musttail)) return __real___sanitizer_cov_trace_switch(value, cases);
}
