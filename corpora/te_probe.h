/* What a probe is written against. probes/NAME.c defines: void probe_NAME(te_probe *p) */
#ifndef TE_PROBE_H
#define TE_PROBE_H

#include <stddef.h>
#include <stdint.h>

typedef struct te_probe te_probe;
typedef struct { const uint8_t *data; size_t len; } te_bytes;

/* Names only label a counterexample. Drawn memory lives until the probe returns. */
int64_t te_draw_int(te_probe *p, const char *name, int64_t min, int64_t max); /* both ends included */
double te_draw_float(te_probe *p, const char *name);                          /* any value, NaN too */
te_bytes te_draw_bytes(te_probe *p, const char *name, size_t max);            /* not terminated */
const char *te_draw_text(te_probe *p, const char *name, size_t max);          /* NUL-terminated; any other bytes */

void te_emit_int(te_probe *p, const char *name, int64_t value);
void te_emit_float(te_probe *p, const char *name, double value); /* compared by its bits, but all NaNs are equal */
void te_emit_bytes(te_probe *p, const char *name, const void *data, size_t len);

/* A probe marked "program: true" emits nothing, and describes one run of the project's main. These copy their data. */
void te_arg(te_probe *p, const char *text);                                /* the next argument, from argv[1] on */
void te_stdin(te_probe *p, const void *data, size_t len);                  /* adds to the standard input */
void te_file(te_probe *p, const char *name, const void *data, size_t len); /* adds to a file in the working folder */

/* This input is of no use, and the probe returns next. It is compared, but not counted. */
void te_skip(te_probe *p);

#endif
