#include "compiler.h"

#include <stdlib.h>
#include <string.h>

#include "lexer.h"
#include "operators.h"

/* Until a loop ends, each jump out of it holds the address of the one before. None has address 0. */
typedef struct {
  size_t start, last_leave;
} loop;

typedef struct {
  char names[MAX_LOCALS][MAX_NAME + 1];
  size_t count;
  loop *loop;
} scope;

typedef struct {
  lexer lexer;
  program *program;
  scope *scope;
  int nesting, line; /* the line is that of the last token taken */
  fault *fault;
} compiler;

static int expression(compiler *c);
static int statement(compiler *c);

static size_t emit(compiler *c, opcode op, size_t operand) {
  program *p = c->program;
  if (p->len == p->capacity) {
    p->capacity = p->capacity * 2 + 16;
    p->code = must_realloc(p->code, p->capacity * sizeof *p->code);
  }
  p->code[p->len] = (instruction){.op = op, .line = c->line, .operand = operand};
  return p->len++;
}

static void emit_push(compiler *c, value constant) {
  size_t at = emit(c, OP_PUSH, 0);
  c->program->code[at].constant = retain(constant);
}

/* Makes the jump at that address lead to whatever is emitted next. */
static void land(compiler *c, size_t jump) {
  c->program->code[jump].operand = c->program->len;
}

static int advance(compiler *c) {
  c->line = c->lexer.line;
  return lexer_advance(&c->lexer, c->fault);
}

static bool sees(const compiler *c, const char *word) {
  return c->lexer.token.type == WORD && strcmp(c->lexer.token.word, word) == 0;
}

static int unexpected(compiler *c, const char *wanted) {
  const token *t = &c->lexer.token;
  const char *found = t->type == END ? "the end" : t->type == NAME ? t->name : t->type == WORD ? t->word : "a literal";
  return fail(c->fault, "expected %s but found %s", wanted, found);
}

static int expect(compiler *c, const char *word) {
  return sees(c, word) ? advance(c) : unexpected(c, word);
}

static int expect_name(compiler *c, char *name) {
  if (c->lexer.token.type != NAME) return unexpected(c, "a name");
  strcpy(name, c->lexer.token.name);
  return advance(c);
}

static int nested(compiler *c, int (*parse)(compiler *c)) {
  if (c->nesting == MAX_NESTING) return fail(c->fault, "nested too deeply");
  c->nesting++;
  int failed = parse(c);
  c->nesting--;
  return failed;
}

/* Parses items with commas between them, and perhaps one after, from the opening bracket to the closing one. */
static int series(compiler *c, const char *open, int (*item)(compiler *c), const char *close, size_t *count) {
  if (expect(c, open)) return 1;
  for (*count = 0; !sees(c, close); ++*count) {
    if (item(c) || (!sees(c, close) && expect(c, ","))) return 1;
  }
  return advance(c);
}

static int declare(compiler *c, const char *name) {
  if (c->scope->count == MAX_LOCALS) return fail(c->fault, "more than %d locals", MAX_LOCALS);
  strcpy(c->scope->names[c->scope->count++], name);
  return 0;
}

static int emit_variable(compiler *c, const char *name, opcode if_local, opcode if_global) {
  program *p = c->program;
  for (size_t slot = c->scope->count; slot--;) {
    if (strcmp(c->scope->names[slot], name) != 0) continue;
    emit(c, if_local, slot);
    return 0;
  }
  size_t global = 0;
  while (global < p->global_count && strcmp(p->globals[global], name) != 0) global++;
  if (global == MAX_GLOBALS) return fail(c->fault, "more than %d globals", MAX_GLOBALS);
  if (global == p->global_count) strcpy(p->globals[p->global_count++], name);
  emit(c, if_global, global);
  return 0;
}

static int primary(compiler *c) {
  char name[MAX_NAME + 1];
  size_t count;
  if (c->lexer.token.type == NAME) return expect_name(c, name) || emit_variable(c, name, OP_GET, OP_LOAD);
  if (sees(c, "(")) return advance(c) || expression(c) || expect(c, ")");
  if (sees(c, "[")) {
    if (series(c, "[", expression, "]", &count)) return 1;
    emit(c, OP_GATHER, count);
    return 0;
  }
  if (c->lexer.token.type != LITERAL && !sees(c, "nil")) return unexpected(c, "a value");
  c->line = c->lexer.line;
  emit_push(c, c->lexer.token.type == LITERAL ? c->lexer.token.literal : NIL_VALUE);
  return advance(c);
}

static int operand(compiler *c) {
  if (sees(c, "-") || sees(c, "not")) {
    opcode op = sees(c, "-") ? OP_NEGATE : OP_NOT;
    if (advance(c) || nested(c, operand)) return 1;
    emit(c, op, 0);
    return 0;
  }
  if (primary(c)) return 1;
  for (size_t count;;) {
    if (sees(c, "(")) {
      if (series(c, "(", expression, ")", &count)) return 1;
      emit(c, OP_CALL, count);
    } else if (sees(c, "[")) {
      if (advance(c) || expression(c) || expect(c, "]")) return 1;
      emit(c, OP_INDEX, 0);
    } else {
      return 0;
    }
  }
}

/* Takes the operators that bind more tightly than `floor`. */
static int operation(compiler *c, int floor) {
  if (operand(c)) return 1;
again:
  for (size_t op = 0; op < OPERATORS; op++) {
    const operator_rule *rule = &operator_rules[op];
    if (!sees(c, rule->symbol) || rule->precedence <= floor) continue;
    if (advance(c) || operation(c, rule->precedence)) return 1;
    emit(c, OP_BINARY, op);
    goto again;
  }
  return 0;
}

/* `and` and `or` bind alike, from the left, and give the operand that decided. */
static int logic(compiler *c) {
  if (operation(c, 0)) return 1;
  while (sees(c, "and") || sees(c, "or")) {
    size_t decided = emit(c, sees(c, "and") ? OP_AND : OP_OR, 0);
    if (advance(c) || operation(c, 0)) return 1;
    land(c, decided);
  }
  return 0;
}

static int attempt(compiler *c) {
  if (advance(c)) return 1;
  size_t rescue = emit(c, OP_TRY, 0);
  if (expression(c)) return 1;
  emit(c, OP_TRIED, 0);
  size_t done = emit(c, OP_JUMP, 0);
  land(c, rescue);
  if (expect(c, "else") || expression(c)) return 1;
  land(c, done);
  return 0;
}

static int expression(compiler *c) {
  return nested(c, sees(c, "try") ? attempt : logic);
}

static int block(compiler *c) {
  size_t outer = c->scope->count;
  if (expect(c, "{")) return 1;
  while (!sees(c, "}")) {
    if (nested(c, statement)) return 1;
  }
  c->scope->count = outer;
  return advance(c);
}

static int let_statement(compiler *c) {
  char name[MAX_NAME + 1];
  if (expect_name(c, name) || expect(c, "=") || expression(c) || declare(c, name)) return 1;
  emit(c, OP_SET, c->scope->count - 1);
  return 0;
}

static int set_statement(compiler *c) {
  char name[MAX_NAME + 1];
  return expect_name(c, name) || expect(c, "=") || expression(c) || emit_variable(c, name, OP_SET, OP_STORE);
}

static int if_statement(compiler *c) {
  if (expression(c)) return 1;
  size_t jump = emit(c, OP_UNLESS, 0);
  if (block(c)) return 1;
  if (sees(c, "else")) {
    size_t otherwise = jump;
    jump = emit(c, OP_JUMP, 0);
    land(c, otherwise);
    if (advance(c) || (sees(c, "if") ? nested(c, statement) : block(c))) return 1;
  }
  land(c, jump);
  return 0;
}

/* Follows the code at `start`, which tests whether to go on. */
static int loop_body(compiler *c, size_t start) {
  loop *outer = c->scope->loop, inner = {start, emit(c, OP_UNLESS, 0)};
  c->scope->loop = &inner;
  int failed = block(c);
  c->scope->loop = outer;
  emit(c, OP_JUMP, start);
  for (size_t jump = inner.last_leave, earlier; jump; jump = earlier) {
    earlier = c->program->code[jump].operand;
    land(c, jump);
  }
  return failed;
}

static int while_statement(compiler *c) {
  size_t start = c->program->len;
  return expression(c) || loop_body(c, start);
}

/* The sequence and the position in it are nameless locals, just below the item. */
static int each_statement(compiler *c) {
  char name[MAX_NAME + 1];
  size_t first = c->scope->count;
  if (expect_name(c, name) || expect(c, "in") || expression(c)) return 1;
  if (declare(c, "") || declare(c, "") || declare(c, name)) return 1;
  emit(c, OP_SET, first);
  emit_push(c, INT_VALUE(0));
  emit(c, OP_SET, first + 1);
  if (loop_body(c, emit(c, OP_NEXT, first))) return 1;
  c->scope->count = first;
  return 0;
}

static int leave_statement(compiler *c) {
  loop *l = c->scope->loop;
  if (!l) return fail(c->fault, "no loop to leave");
  l->last_leave = emit(c, OP_JUMP, l->last_leave);
  return 0;
}

static int again_statement(compiler *c) {
  if (!c->scope->loop) return fail(c->fault, "no loop to repeat");
  emit(c, OP_JUMP, c->scope->loop->start);
  return 0;
}

static int give_statement(compiler *c) {
  if (expression(c)) return 1;
  emit(c, OP_GIVE, 0);
  return 0;
}

static int parameter(compiler *c) {
  char name[MAX_NAME + 1];
  return expect_name(c, name) || declare(c, name);
}

/* A routine sees no locals but its own. */
static int to_statement(compiler *c) {
  program *p = c->program;
  if (p->routine_count == MAX_ROUTINES) return fail(c->fault, "too many routines");
  routine *r = &p->routines[p->routine_count++];
  size_t over = emit(c, OP_JUMP, 0);
  r->entry = p->len;

  scope *outer = c->scope, inner = {0};
  c->scope = &inner;
  int failed = expect_name(c, r->name) || series(c, "(", parameter, ")", &r->arity) || block(c);
  c->scope = outer;
  if (failed) return 1;

  emit_push(c, NIL_VALUE);
  emit(c, OP_GIVE, 0);
  land(c, over);
  emit_push(c, (value){.kind = ROUTINE, .routine = r});
  return emit_variable(c, r->name, OP_SET, OP_STORE);
}

static int statement(compiler *c) {
  static const struct {
    const char *keyword;
    int (*parse)(compiler *c);
  } forms[] = {
      {"let", let_statement},     {"set", set_statement},   {"if", if_statement},
      {"while", while_statement}, {"each", each_statement}, {"leave", leave_statement},
      {"again", again_statement}, {"give", give_statement}, {"to", to_statement},
  };
  for (size_t i = 0; i < COUNT(forms); i++) {
    if (sees(c, forms[i].keyword)) return advance(c) || forms[i].parse(c);
  }
  if (sees(c, ";")) return advance(c);
  if (expression(c)) return 1;
  emit(c, OP_POP, 0);
  return 0;
}

int compile(program *out, const char *source, size_t len, fault *f) {
  *out = (program){.routines = {{.name = "the script"}}, .routine_count = 1};
  compiler c = {.lexer = lexer_open(source, len), .program = out, .scope = &(scope){0}, .fault = f};
  int failed = advance(&c);
  while (!failed && c.lexer.token.type != END) failed = statement(&c);
  emit_push(&c, NIL_VALUE);
  emit(&c, OP_GIVE, 0);
  lexer_close(&c.lexer);
  return failed ? c.lexer.line : 0;
}

#define AS_NAME(name) #name,

void program_list(const program *p, buffer *out) {
  static const char *const names[] = {OPCODES(AS_NAME)};
  for (size_t at = 0; at < p->len; at++) {
    const instruction *in = &p->code[at];
    buffer_printf(out, "%04zx %3d  %-7s", at, in->line, names[in->op]);
    if (in->op == OP_PUSH) show(out, in->constant, 0, true);
    else if (in->op == OP_LOAD || in->op == OP_STORE) buffer_printf(out, "%s", p->globals[in->operand]);
    else if (in->op == OP_BINARY) buffer_printf(out, "%s", operator_rules[in->operand].symbol);
    else if (in->op >= OP_JUMP) buffer_printf(out, "-> %04zx", in->operand);
    else if (in->op >= OP_GET) buffer_printf(out, "%zu", in->operand);
    buffer_put(out, '\n');
  }
}

void program_free(program *p) {
  for (size_t at = 0; at < p->len; at++) {
    if (p->code[at].op == OP_PUSH) release(p->code[at].constant);
  }
  free(p->code);
}
