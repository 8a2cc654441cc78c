#include "operators.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static int mismatch(binary op, value a, value b, fault *f) {
  return fail(f, "%s %s %s has no meaning", kind_name(a), operator_rules[op].symbol, kind_name(b));
}

static int comparison(binary op, value a, value b, value *out, fault *f) {
  static const unsigned accepted[] = {
      [EQ] = 1 << EQUAL,   [NE] = ~(1u << EQUAL),
      [LT] = 1 << LESS,    [LE] = 1 << LESS | 1 << EQUAL,
      [GT] = 1 << GREATER, [GE] = 1 << GREATER | 1 << EQUAL,
  };
  order found = compare(a, b);
  if (found == UNORDERED && op >= LT) return mismatch(op, a, b, f);
  *out = INT_VALUE(accepted[op] >> found & 1);
  return 0;
}

/* Shifts fill with zeros, from either side. */
static int bitwise(binary op, value a, value b, value *out, fault *f) {
  if (a.kind != INT || b.kind != INT) return mismatch(op, a, b, f);
  uint64_t x = (uint64_t)a.integer, y = (uint64_t)b.integer;
  if (op >= SHL && y > 63) return fail(f, "cannot shift by %" PRId64, b.integer);
  uint64_t bits = op == BIT_OR ? x | y : op == BIT_XOR ? x ^ y : op == BIT_AND ? x & y : op == SHL ? x << y : x >> y;
  *out = INT_VALUE((int64_t)bits);
  return 0;
}

static int int_arithmetic(binary op, int64_t x, int64_t y, value *out, fault *f) {
  int64_t result;
  if (op == ADD && __builtin_add_overflow(x, y, &result)) goto overflow;
  if (op == SUB && __builtin_sub_overflow(x, y, &result)) goto overflow;
  if (op == MUL && __builtin_mul_overflow(x, y, &result)) goto overflow;
  if (op >= DIV) {
    if (y == 0) return fail(f, "division by zero");
    if (x == INT64_MIN && y == -1) goto overflow;
    result = op == DIV ? x / y : x % y;
  }
  *out = INT_VALUE(result);
  return 0;
overflow:
  return fail(f, "%" PRId64 " %s %" PRId64 " overflows", x, operator_rules[op].symbol, y);
}

static int arithmetic(binary op, value a, value b, value *out, fault *f) {
  if (!IS_NUMBER(a) || !IS_NUMBER(b)) return mismatch(op, a, b, f);
  if (a.kind == INT && b.kind == INT) return int_arithmetic(op, a.integer, b.integer, out, f);
  double x = AS_REAL(a), y = AS_REAL(b);
  *out = REAL_VALUE(op == ADD ? x + y : op == SUB ? x - y : op == MUL ? x * y : op == DIV ? x / y : fmod(x, y));
  return 0;
}

static int addition(binary op, value a, value b, value *out, fault *f) {
  if (a.kind == TEXT && b.kind == TEXT) {
    buffer both = {0};
    buffer_add(&both, a.text->bytes, a.text->len);
    buffer_add(&both, b.text->bytes, b.text->len);
    return take_text(&both, out, f);
  }
  if (a.kind == LIST && b.kind == LIST) {
    value both[2 * MAX_SIZE];
    memcpy(both, a.list->items, a.list->len * sizeof(value));
    memcpy(both + a.list->len, b.list->items, b.list->len * sizeof(value));
    return make_list(both, a.list->len + b.list->len, out, f);
  }
  return arithmetic(op, a, b, out, f);
}

const operator_rule operator_rules[OPERATORS] = {
    [EQ] = {"==", 1, comparison},  [NE] = {"!=", 1, comparison},  [LT] = {"<", 1, comparison},
    [LE] = {"<=", 1, comparison},  [GT] = {">", 1, comparison},   [GE] = {">=", 1, comparison},
    [BIT_OR] = {"|", 2, bitwise},  [BIT_XOR] = {"^", 2, bitwise}, [BIT_AND] = {"&", 3, bitwise},
    [SHL] = {"<<", 4, bitwise},    [SHR] = {">>", 4, bitwise},    [ADD] = {"+", 5, addition},
    [SUB] = {"-", 5, arithmetic},  [MUL] = {"*", 6, arithmetic},  [DIV] = {"/", 6, arithmetic},
    [MOD] = {"%", 6, arithmetic},
};

int negate(value v, value *out, fault *f) {
  if (v.kind != REAL) return arithmetic(SUB, INT_VALUE(0), v, out, f);
  *out = REAL_VALUE(-v.real);
  return 0;
}

int item_at(value sequence, value index, value *out, fault *f) {
  if (!IS_SEQUENCE(sequence) || index.kind != INT) {
    return fail(f, "%s[%s] has no meaning", kind_name(sequence), kind_name(index));
  }
  int64_t len = (int64_t)sequence_len(sequence), at = index.integer < 0 ? index.integer + len : index.integer;
  if (at < 0 || at >= len) return fail(f, "no item %" PRId64 " among %" PRId64, index.integer, len);
  if (sequence.kind == TEXT) return make_text(sequence.text->bytes + at, 1, out, f);
  *out = retain(sequence.list->items[at]);
  return 0;
}
