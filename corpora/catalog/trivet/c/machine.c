#include "machine.h"

#include <stdlib.h>
#include <string.h>

#include "builtins.h"
#include "operators.h"

#define MAX_DEPTH 20
#define MAX_STACK 24
#define SIZE_PER_STEP 8

typedef struct {
  size_t rescue, height;
} handler;

void machine_init(machine *m, const program *p, settings s) {
  *m = (machine){.program = p, .settings = s};
  for (const builtin *each = builtins; each->name; each++) {
    machine_define(m, each->name, (value){.kind = BUILTIN, .builtin = each});
  }
}

static void store(machine *m, size_t global, value v) {
  release(m->globals[global].value);
  m->globals[global].value = v;
  m->globals[global].is_set = true;
}

void machine_define(machine *m, const char *name, value v) {
  for (size_t global = 0; global < m->program->global_count; global++) {
    if (strcmp(m->program->globals[global], name) == 0) store(m, global, retain(v));
  }
  release(v);
}

static int spend(machine *m, size_t steps) {
  m->settings.steps -= (int64_t)steps;
  if (m->settings.steps >= 0) return 0;
  m->state = EXHAUSTED;
  return fail(&m->fault, "out of steps");
}

/* `state` is a sequence, a position in it, and the item that was there. */
static int next_item(value *state, value *found, fault *f) {
  if (!IS_SEQUENCE(state[0])) return fail(f, "%s has no items", kind_name(state[0]));
  *found = INT_VALUE((size_t)state[1].integer < sequence_len(state[0]));
  if (!found->integer) return 0;
  release(state[2]);
  return item_at(state[0], INT_VALUE(state[1].integer++), &state[2], f);
}

static int execute(machine *m, const routine *r, const value *args, value *out) {
  value locals[MAX_LOCALS] = {0}, stack[MAX_STACK], *top = stack, result;
  handler handlers[MAX_NESTING];
  size_t pc = r->entry, handler_count = 0, used;
  const instruction *in;
  fault *f = &m->fault;
  int failed;
  for (size_t i = 0; i < r->arity; i++) locals[i] = retain(args[i]);

next:
  in = &m->program->code[pc++];
  if (spend(m, 1) || (top == stack + MAX_STACK && fail(f, "too many values at once"))) goto unwind;
  switch (in->op) {
    case OP_PUSH: *top++ = retain(in->constant); goto next;
    case OP_POP: release(*--top); goto next;
    case OP_GET: *top++ = retain(locals[in->operand]); goto next;
    case OP_STORE: store(m, in->operand, *--top); goto next;
    case OP_JUMP: pc = in->operand; goto next;
    case OP_TRY: handlers[handler_count++] = (handler){in->operand, (size_t)(top - stack)}; goto next;
    case OP_TRIED: handler_count--; goto next;
    case OP_SET:
      release(locals[in->operand]);
      locals[in->operand] = *--top;
      goto next;
    case OP_LOAD:
      if (!m->globals[in->operand].is_set) {
        fail(f, "%s is not set", m->program->globals[in->operand]);
        goto unwind;
      }
      *top++ = retain(m->globals[in->operand].value);
      goto next;
    case OP_UNLESS:
      if (!is_true(top[-1])) pc = in->operand;
      release(*--top);
      goto next;
    case OP_AND:
    case OP_OR:
      if (is_true(top[-1]) == (in->op == OP_OR)) pc = in->operand;
      else release(*--top);
      goto next;
    case OP_GIVE:
      *out = *--top;
      failed = 0;
      goto done;

    /* The rest replace the values that they use with a result. */
    case OP_NOT: used = 1, failed = 0, result = INT_VALUE(!is_true(top[-1])); break;
    case OP_NEGATE: used = 1, failed = negate(top[-1], &result, f); break;
    case OP_INDEX: used = 2, failed = item_at(top[-2], top[-1], &result, f); break;
    case OP_NEXT: used = 0, failed = next_item(&locals[in->operand], &result, f); break;
    case OP_GATHER: used = in->operand, failed = make_list(top - used, used, &result, f); break;
    case OP_BINARY:
      used = 2;
      failed = operator_rules[in->operand].apply((binary)in->operand, top[-2], top[-1], &result, f);
      break;
    case OP_CALL:
      used = in->operand + 1;
      failed = machine_call(m, *(top - used), top - in->operand, in->operand, &result);
  }
  if (failed) goto unwind;
  top -= used;
  release_all(top, used);
  *top++ = result;
  goto next;

unwind:
  if (handler_count && m->state == RUNNING) {
    handler h = handlers[--handler_count];
    while (top > stack + h.height) release(*--top);
    m->caught = m->fault;
    m->trace.len = 0;
    pc = h.rescue;
    goto next;
  }
  buffer_printf(&m->trace, "  at line %d, in %s\n", in->line, r->name);
  failed = 1;
done:
  release_all(stack, (size_t)(top - stack));
  release_all(locals, MAX_LOCALS);
  return failed;
}

int machine_call(machine *m, value callee, const value *args, size_t count, value *out) {
  int failed;
  if (m->depth == MAX_DEPTH) return fail(&m->fault, "calls are nested too deeply");
  m->depth++;
  if (callee.kind == BUILTIN) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += value_size(args[i]);
    *out = NIL_VALUE;
    failed = spend(m, 1 + size / SIZE_PER_STEP) || check_arguments(callee.builtin, args, count, &m->fault) ||
             callee.builtin->call(m, args, count, out);
  } else if (callee.kind != ROUTINE) {
    failed = fail(&m->fault, "%s cannot be called", kind_name(callee));
  } else if (count != callee.routine->arity) {
    failed = fail(&m->fault, "%s takes %zu, not %zu", callee.routine->name, callee.routine->arity, count);
  } else {
    failed = execute(m, callee.routine, args, out);
  }
  m->depth--;
  return failed;
}

int machine_run(machine *m) {
  value result;
  if (execute(m, &m->program->routines[0], NULL, &result)) return 1;
  if (result.kind == NIL) return 0;
  show(&m->output, result, m->settings.digits, true);
  buffer_put(&m->output, '\n');
  release(result);
  return 0;
}

void machine_free(machine *m) {
  for (size_t global = 0; global < MAX_GLOBALS; global++) release(m->globals[global].value);
  free(m->output.bytes);
  free(m->trace.bytes);
}
