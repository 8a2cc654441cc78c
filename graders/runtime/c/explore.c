/* Joins libFuzzer to the runtime, for the C and the Rust alike. The linker sends every traced comparison through
   here first. Their count is a measure of work that, unlike time, is the same on every run. */
#include <sys/personality.h>
#include <unistd.h>

#include "engine.h"

enum { OVERWORKED = 114 };

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test_one)(const uint8_t *data, size_t size));
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
void te_survive(void (*probe)(void *), void *argument);

/* Only programs have explore-program.c, and a Rust one lacks the runtime. */
__attribute__((weak)) bool te_take_trace(const char *path, int status);
__attribute__((weak)) void te_runtime_use_engine(struct engine *engine);
__attribute__((weak)) size_t te_runtime_mutate(uint8_t *data, size_t size, size_t capacity, unsigned seed);

struct engine te_engine = {
    .run = LLVMFuzzerRunDriver,
    .mutate = LLVMFuzzerMutate,
    .survive = te_survive,
    .take_trace = te_take_trace,
    .meter.work_limit = UINT64_MAX,
};

__attribute__((constructor)) static void start(int argc, char **argv) {
  (void)argc;
  /* Value profiles see addresses, so exploring repeats itself only where they do. A container may refuse. */
  int persona = personality(0xffffffff);
  if (!(persona & ADDR_NO_RANDOMIZE) && personality(persona | ADDR_NO_RANDOMIZE) != -1) execv("/proc/self/exe", argv);
  if (te_runtime_use_engine) te_runtime_use_engine(&te_engine);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  return te_runtime_mutate(data, size, capacity, seed);
}

/* Clearing a table makes no comparison, and can be most of an input's cost. A huge one is seldom all touched. */
void te_meter_allocation(size_t size) {
  enum { MOST_TOUCHED = 1 << 20, BYTES_FOR_A_UNIT = 8 };
  te_engine.meter.work += (size < MOST_TOUCHED ? size : MOST_TOUCHED) / BYTES_FOR_A_UNIT;
}

static inline bool meter(void) {
  if (++te_engine.meter.work > te_engine.meter.work_limit) _exit(OVERWORKED);
  return te_engine.is_exploring;
}

/* Small operands are mostly loop counters, but a byte that is compared with a constant is mostly the input's. */
static inline void keep(uint64_t a, uint64_t b, uint32_t bits, bool is_constant) {
  struct meter *kept = &te_engine.meter;
  if (a != b && ((a | b) >> 8 != 0 || (is_constant && bits == 8))) {
    kept->unequal[kept->unequal_count++ % COMPARISONS_KEPT] = (struct comparison){{a, b}, bits, is_constant};
  }
}

/* Each place has a feature for each number of bits in which its operands differ. */
static inline void profile(void *place, uint64_t a, uint64_t b) {
  te_engine.value_features[((uintptr_t)place * 67 + __builtin_popcountll(a ^ b)) % VALUE_FEATURES] = 1;
}

/* A tail call, since libFuzzer tells comparisons apart by its return address. */
#define TRACE(name, width, constant)                                                 \
  void __real___sanitizer_cov_trace_##name(uint##width##_t a, uint##width##_t b);    \
  void __wrap___sanitizer_cov_trace_##name(uint##width##_t a, uint##width##_t b) {   \
    if (!meter()) return;                                                            \
    keep(a, b, width, constant);                                                     \
    if (te_engine.value_features) return profile(__builtin_return_address(0), a, b); \
    __attribute__((musttail)) return __real___sanitizer_cov_trace_##name(a, b);      \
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
  if (!meter() || te_engine.value_features) return;
  __attribute__((musttail)) return __real___sanitizer_cov_trace_switch(value, cases);
}
