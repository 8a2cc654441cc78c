/* Only plainly named files of the current folder are ever touched. */
#ifndef TRIVET_FILES_H
#define TRIVET_FILES_H

#include <stdio.h>

#include "buffer.h"

#define MAX_FILE 8192

int read_stream(FILE *stream, const char *name, buffer *out, fault *f);
int read_file(const char *name, buffer *out, fault *f);
/* The mode is fopen's. */
int write_file(const char *name, const char *mode, const char *bytes, size_t len, fault *f);

#endif
