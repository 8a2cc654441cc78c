/* Functions of libc that MSan does not know, so that what they write would look uninitialised, and excuse the
   candidate on sound inputs. A project's own function of such a name is not affected. */
#include <dlfcn.h>
#include <getopt.h>
#include <sys/stat.h>

void explicit_bzero(void *data, size_t size) {
  memset(data, 0, size);
}

#define FILLS(name, parameters, arguments, filled, condition)                 \
  __attribute__((no_sanitize("memory"))) int name parameters {                \
    int result = ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))arguments;      \
    if (condition) __msan_unpoison(filled, sizeof *filled);                   \
    return result;                                                            \
  }

#define LONG_OPTIONS(name)                                                                                \
  FILLS(name, (int argc, char *const *argv, const char *letters, const struct option *options, int *at), \
        (argc, argv, letters, options, at), at, at && result != -1)

LONG_OPTIONS(getopt_long)
LONG_OPTIONS(getopt_long_only)
FILLS(getsubopt, (char **rest, char *const *names, char **value), (rest, names, value), value, true)

/* What _FILE_OFFSET_BITS=64 makes of stat. Before glibc 2.33, these call functions that MSan knows. */
#if __GLIBC_PREREQ(2, 33)
FILLS(stat64, (const char *path, struct stat64 *out), (path, out), out, result == 0)
FILLS(lstat64, (const char *path, struct stat64 *out), (path, out), out, result == 0)
FILLS(fstat64, (int file, struct stat64 *out), (file, out), out, result == 0)
FILLS(fstatat64, (int at, const char *path, struct stat64 *out, int flags), (at, path, out, flags), out, result == 0)
#endif
