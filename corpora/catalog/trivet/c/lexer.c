#include "lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "number.h"

static const char *const keywords[] = {"again", "and", "each", "else", "give", "if", "in",  "leave",
                                       "let",   "nil", "not",  "or",   "set",  "to", "try", "while"};

/* The longer come first. */
static const char *const symbols[] = {"==", "!=", "<=", ">=", "<<", ">>", "<", ">", "=", "+", "-", "*", "/",
                                      "%",  "&",  "|",  "^",  "(",  ")",  "[", "]", "{", "}", ",", ";"};

lexer lexer_open(const char *source, size_t len) {
  return (lexer){.at = source, .end = source + len, .line = 1};
}

void lexer_close(lexer *l) {
  if (l->token.type == LITERAL) release(l->token.literal);
  l->token.type = END;
}

bool parse_number(const char *bytes, size_t len, value *out) {
  out->kind = INT;
  if (parse_int(bytes, len, 0, &out->integer)) return true;
  out->kind = REAL;
  return parse_real(bytes, len, &out->real);
}

static int peek(const lexer *l) {
  return l->at < l->end ? (unsigned char)*l->at : -1;
}

static void skip_blanks(lexer *l) {
  for (bool in_comment = false; l->at < l->end; l->at++) {
    if (*l->at == '#') in_comment = true;
    if (!in_comment && !isspace(peek(l))) break;
    if (*l->at == '\n') in_comment = false, l->line++;
  }
}

static int read_number(lexer *l, fault *f) {
  const char *start = l->at;
  bool is_hex = false;
  for (int byte; isalnum(byte = peek(l)) || byte == '.';) {
    l->at++;
    is_hex |= tolower(byte) == 'x';
    if (tolower(byte) == 'e' && !is_hex && (peek(l) == '+' || peek(l) == '-')) l->at++;
  }
  int len = (int)(l->at - start);
  if (!parse_number(start, (size_t)len, &l->token.literal)) return fail(f, "%.*s is no number", len, start);
  l->token.type = LITERAL;
  return 0;
}

static int read_name(lexer *l, fault *f) {
  token name = {.type = NAME, .name = ""};
  for (size_t len = 0; isalnum(peek(l)) || peek(l) == '_'; len++) {
    if (len == MAX_NAME) return fail(f, "the name %s... is too long", name.name);
    name.name[len] = *l->at++;
  }
  l->token = name;
  for (size_t i = 0; i < COUNT(keywords); i++) {
    if (strcmp(name.name, keywords[i]) == 0) l->token = (token){.type = WORD, .word = keywords[i]};
  }
  return 0;
}

/* The byte that the escape after a backslash stands for, or -1. */
static int read_escape(lexer *l) {
  int letter = peek(l);
  if (letter < 0) return -1;
  l->at++;
  if (letter == 'n') return '\n';
  if (letter == 't') return '\t';
  if (letter == '"' || letter == '\\') return letter;
  char digits[3] = "";
  for (int i = 0; i < 2; i++) {
    if (letter != 'x' || !isxdigit(peek(l))) return -1;
    digits[i] = *l->at++;
  }
  return (int)strtol(digits, NULL, 16);
}

static int read_text(lexer *l, fault *f) {
  buffer text = {0};
  const char *problem = "a text is not closed";
  for (l->at++; peek(l) != '"';) {
    int byte = peek(l);
    if (byte < 0 || byte == '\n') goto bad;
    l->at++;
    if (byte == '\\' && (byte = read_escape(l)) < 0) {
      problem = "a text has a bad escape";
      goto bad;
    }
    buffer_put(&text, byte);
  }
  l->at++;
  if (take_text(&text, &l->token.literal, f)) return 1;
  l->token.type = LITERAL;
  return 0;
bad:
  free(text.bytes);
  return fail(f, "%s", problem);
}

int lexer_advance(lexer *l, fault *f) {
  lexer_close(l);
  skip_blanks(l);
  int byte = peek(l);
  if (byte < 0) return 0;
  if (isdigit(byte)) return read_number(l, f);
  if (isalpha(byte) || byte == '_') return read_name(l, f);
  if (byte == '"') return read_text(l, f);
  for (size_t i = 0; i < COUNT(symbols); i++) {
    size_t len = strlen(symbols[i]);
    if (len > (size_t)(l->end - l->at) || memcmp(l->at, symbols[i], len) != 0) continue;
    l->at += len;
    l->token = (token){.type = WORD, .word = symbols[i]};
    return 0;
  }
  return fail(f, isgraph(byte) ? "stray '%c'" : "stray byte \\%03o", byte);
}
