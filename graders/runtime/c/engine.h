/* What an exploring build shares with the runtime: `Engine` of src/explore/engine.rs. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { COMPARISONS_KEPT = 64, VALUE_FEATURES = 1 << 15 };

struct meter {
  uint64_t work, work_limit;
  size_t unequal_count;
  struct comparison {
    uint64_t operands[2];
    uint32_t bits;
    bool is_constant;
  } unequal[COMPARISONS_KEPT];
};

extern struct engine {
  int (*run)(int *argc, char ***argv, int (*test_one)(const uint8_t *data, size_t size));
  size_t (*mutate)(uint8_t *data, size_t size, size_t capacity);
  void (*survive)(void (*probe)(void *), void *argument);
  bool (*take_trace)(const char *path, int status);
  /* Set in a program, where libFuzzer is not running. Its value profile is then kept here. */
  uint8_t *value_features;
  bool is_exploring;
  struct meter meter;
} te_engine;
