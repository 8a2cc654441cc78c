#include "machine.h"
#include "values.h"

static void run_sealed(te_probe *p, const program *compiled) {
  machine m;
  machine_init(&m, compiled, (settings){.steps = 1000, .sealed = true});
  int stopped = machine_run(&m);
  te_emit_bytes(p, "output", m.output.bytes, m.output.len);
  te_emit_bytes(p, "trace", m.trace.bytes, m.trace.len);
  if (m.state == EXHAUSTED) te_emit_int(p, "exhausted", -1);
  else if (m.state == QUIT) te_emit_int(p, "status", m.status);
  else if (stopped) emit_fault(p, &m.fault);
  machine_free(&m);
}

void probe_machine(te_probe *p) {
  te_bytes source = te_draw_bytes(p, "source", 1000);
  program compiled;
  fault f;
  if (compile(&compiled, (const char *)source.data, source.len, &f)) te_skip(p);
  else run_sealed(p, &compiled);
  program_free(&compiled);
}
