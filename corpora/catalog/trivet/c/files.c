#include "files.h"

#include <ctype.h>

#define MAX_FILE_NAME 32

static FILE *open_plain(const char *name, const char *mode) {
  if (!isalnum((unsigned char)name[0])) return NULL;
  for (size_t i = 1; name[i]; i++) {
    if (i == MAX_FILE_NAME || !(isalnum((unsigned char)name[i]) || name[i] == '.' || name[i] == '-')) return NULL;
  }
  return fopen(name, mode);
}

int read_stream(FILE *stream, const char *name, buffer *out, fault *f) {
  for (int byte; (byte = getc(stream)) != EOF; buffer_put(out, byte)) {
    if (out->len == MAX_FILE) return fail(f, "%s is too long", name);
  }
  return 0;
}

int read_file(const char *name, buffer *out, fault *f) {
  FILE *file = open_plain(name, "rb");
  if (!file) return fail(f, "cannot read %s", name);
  int failed = read_stream(file, name, out, f);
  fclose(file);
  return failed;
}

int write_file(const char *name, const char *mode, const char *bytes, size_t len, fault *f) {
  FILE *file = open_plain(name, mode);
  if (!file) goto failed;
  size_t written = len ? fwrite(bytes, 1, len, file) : 0;
  if (fclose(file) == 0 && written == len) return 0;
failed:
  return fail(f, "cannot write %s", name);
}
