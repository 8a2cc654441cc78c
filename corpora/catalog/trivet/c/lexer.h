#ifndef TRIVET_LEXER_H
#define TRIVET_LEXER_H

#include "value.h"

typedef struct {
  enum { END, LITERAL, NAME, WORD } type; /* a word is a keyword or a symbol */
  union {
    value literal;
    char name[MAX_NAME + 1];
    const char *word;
  };
} token;

typedef struct {
  const char *at, *end;
  int line;
  token token;
} lexer;

/* There is no token until the first call of lexer_advance. */
lexer lexer_open(const char *source, size_t len);
int lexer_advance(lexer *l, fault *f);
void lexer_close(lexer *l);

/* An int as C spells it, or else a real. */
bool parse_number(const char *bytes, size_t len, value *out);

#endif
