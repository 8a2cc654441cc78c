#ifndef TRIVET_OPERATORS_H
#define TRIVET_OPERATORS_H

#include "value.h"

typedef enum { EQ, NE, LT, LE, GT, GE, BIT_OR, BIT_XOR, BIT_AND, SHL, SHR, ADD, SUB, MUL, DIV, MOD, OPERATORS } binary;

typedef struct {
  const char *symbol;
  int precedence; /* from 1, which binds least */
  int (*apply)(binary op, value a, value b, value *out, fault *f);
} operator_rule;

extern const operator_rule operator_rules[OPERATORS];

int negate(value v, value *out, fault *f);
/* A negative index counts from the end. An item of a text is a text of one byte. */
int item_at(value sequence, value index, value *out, fault *f);

#endif
