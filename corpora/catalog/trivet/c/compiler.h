/* Compiles a script, in one pass, for a stack machine.
 *
 *   statement   let NAME = expression | set NAME = expression | give expression | leave | again | expression | ;
 *               if expression block [else (if ... | block)] | while expression block
 *               each NAME in expression block | to NAME ( NAME, ... ) block
 *   block       { statement... }
 *   expression  try expression else expression | operands joined by operators, and then by `and` and `or`
 *   operand     (- | not) operand | primary, followed by any ( arguments ) and [ index ]
 *   primary     literal | nil | NAME | ( expression ) | [ expression, ... ]
 *
 * `let` makes a local that lasts to the end of its block. Any other name is global. */
#ifndef TRIVET_COMPILER_H
#define TRIVET_COMPILER_H

#include "value.h"

#define MAX_GLOBALS 40
#define MAX_LOCALS 12
#define MAX_ROUTINES 8
#define MAX_NESTING 30

#define OPCODES(X) \
  X(PUSH) X(POP) X(NEGATE) X(NOT) X(INDEX) X(TRIED) X(GIVE) /* those after these have an operand */ \
  X(GET) X(SET) X(LOAD) X(STORE) X(NEXT) X(BINARY) X(GATHER) X(CALL) X(JUMP) X(UNLESS) X(AND) X(OR) X(TRY)

#define AS_ENUMERATOR(name) OP_##name,
typedef enum { OPCODES(AS_ENUMERATOR) } opcode;

typedef struct {
  opcode op;
  int line;
  union {
    value constant; /* of OP_PUSH */
    size_t operand;
  };
} instruction;

typedef struct {
  instruction *code;
  size_t len, capacity;
  char globals[MAX_GLOBALS][MAX_NAME + 1];
  size_t global_count;
  routine routines[MAX_ROUTINES]; /* the first is the script itself */
  size_t routine_count;
} program;

/* Returns 0, or else the line of the first error. Either way, the program must be freed. */
int compile(program *out, const char *source, size_t len, fault *f);
void program_list(const program *p, buffer *out);
void program_free(program *p);

#endif
