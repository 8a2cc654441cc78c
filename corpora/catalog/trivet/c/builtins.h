#ifndef TRIVET_BUILTINS_H
#define TRIVET_BUILTINS_H

#include "value.h"

/* The last has no name. A result is nil unless the built-in sets it. */
extern const builtin builtins[];

int check_arguments(const builtin *b, const value *args, size_t count, fault *f);

#endif
