/* Lets libFuzzer explore a program, which runs in a process of its own for each input. The program leaves what it
   reached in a file, and the process that libFuzzer runs in reads that into libFuzzer's extra counters. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine.h"

enum { EDGE_FEATURES = 1 << 14, ENDINGS = 128 };

extern uint8_t __start___sancov_cntrs[] __attribute__((weak)), __stop___sancov_cntrs[] __attribute__((weak));

struct features {
  uint8_t edges[EDGE_FEATURES], values[VALUE_FEATURES], endings[ENDINGS];
};

__attribute__((section("__libfuzzer_extra_counters"), used, aligned(64))) static struct features features;

static const char *trace_path;

static void leave_trace(void) {
  for (uint8_t *counter = __start___sancov_cntrs; counter < __stop___sancov_cntrs; counter++) {
    if (*counter) features.edges[(counter - __start___sancov_cntrs) % EDGE_FEATURES] += *counter;
  }
  int file = open(trace_path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (write(file, &features, sizeof features) > 0) write(file, &te_engine.meter, sizeof te_engine.meter);
  close(file);
}

/* In the program, before its main. */
void te_begin_trace(const char *path) {
  trace_path = path;
  te_engine.value_features = features.values;
  te_engine.is_exploring = true;
  te_engine.meter.work = 0;
  atexit(leave_trace);
}

/* A program that crashed left no trace, and is told apart only by its signal. */
bool te_take_trace(const char *path, int status) {
  struct meter found;
  int file = open(path, O_RDONLY | O_NONBLOCK);
  bool is_whole = read(file, &features, sizeof features) == sizeof features && read(file, &found, sizeof found) == sizeof found;
  close(file);
  features.endings[status % ENDINGS] = 1;
  if (!is_whole) return false;
  found.work += te_engine.meter.work;
  found.work_limit = te_engine.meter.work_limit;
  te_engine.meter = found;
  return true;
}

/* A Rust program is no fork of ours, so its environment tells it. */
__attribute__((constructor)) static void start(void) {
  if (getenv("TE_TRACE")) te_begin_trace(getenv("TE_TRACE"));
}
