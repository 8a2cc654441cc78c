/* printf for values: %[flags][width][.precision] and one of d x X o e E f g G s q, where q is s in quotes. */
#ifndef TRIVET_FORMAT_H
#define TRIVET_FORMAT_H

#include "value.h"

/* A width or precision is at most 60, and '*' takes it from the arguments. Every argument must be used. */
int format(buffer *out, const struct text *pattern, const value *args, size_t count, fault *f);

#endif
