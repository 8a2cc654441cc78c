/* Values never change once they are made, so they form no cycles and counting references frees them all. */
#ifndef TRIVET_VALUE_H
#define TRIVET_VALUE_H

#include <stdbool.h>
#include <stdint.h>

#include "buffer.h"

#define MAX_NAME 15
#define MAX_SIZE 400 /* of any value, as value_size counts */

typedef enum { NIL, INT, REAL, TEXT, LIST, ROUTINE, BUILTIN } kind;
typedef enum { LESS, EQUAL, GREATER, UNORDERED } order;

typedef struct machine machine;
typedef struct value value;

typedef struct {
  char name[MAX_NAME + 1];
  size_t arity, entry;
} routine;

typedef struct {
  const char *name;
  size_t required;
  /* A letter for each parameter: int, number, text, list, sequence or anything. A final '*' takes all the rest. */
  const char *parameters;
  int (*call)(machine *m, const value *args, size_t count, value *out);
} builtin;

/* All zeros is nil. Arguments are borrowed, and a result belongs to the caller. */
struct value {
  kind kind;
  union {
    int64_t integer;
    double real;
    struct text *text;
    struct list *list;
    const routine *routine;
    const builtin *builtin;
  };
};

struct text {
  size_t references, len;
  char bytes[]; /* with a NUL after them, and perhaps among them */
};

struct list {
  size_t references, len, size;
  value items[];
};

#define NIL_VALUE ((value){.kind = NIL})
#define INT_VALUE(n) ((value){.kind = INT, .integer = (n)})
#define REAL_VALUE(x) ((value){.kind = REAL, .real = (x)})
#define IS_NUMBER(v) ((v).kind == INT || (v).kind == REAL)
#define IS_SEQUENCE(v) ((v).kind == TEXT || (v).kind == LIST)
#define AS_REAL(v) ((v).kind == INT ? (double)(v).integer : (v).real)

int make_text(const char *bytes, size_t len, value *out, fault *f);
int make_list(const value *items, size_t len, value *out, fault *f);
/* These two free or release what they are given, even when they fail. */
int take_text(buffer *b, value *out, fault *f);
int take_list(value *items, size_t len, value *out, fault *f);

value retain(value v);
void release(value v);
void release_all(const value *values, size_t count);

const char *kind_name(value v);
size_t value_size(value v);
size_t sequence_len(value sequence);
bool is_true(value v);
order compare(value a, value b);
/* A text is quoted if that is asked for, and always within a list. `digits` is write_real's. */
void show(buffer *out, value v, int digits, bool quoted);

#endif
