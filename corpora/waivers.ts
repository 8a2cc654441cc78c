const WHOLE_SANITIZERS = 'address memory undefined';

/** As `-fsanitize=` spells them, groups included. */
const UBSAN_CHECKS = `
  alignment array-bounds bool bounds builtin enum float-cast-overflow float-divide-by-zero function
  implicit-bitfield-conversion implicit-conversion implicit-integer-arithmetic-value-change implicit-integer-conversion
  implicit-integer-sign-change implicit-integer-truncation implicit-signed-integer-truncation
  implicit-unsigned-integer-truncation integer integer-divide-by-zero local-bounds nonnull-attribute null nullability
  nullability-arg nullability-assign nullability-return objc-cast object-size pointer-overflow return
  returns-nonnull-attribute shift shift-base shift-exponent signed-integer-overflow unreachable
  unsigned-integer-overflow unsigned-shift-base vla-bound vptr`;

/** As reports spell them, where that differs. */
const UBSAN_REPORTS = `
  alignment-assumption dynamic-type-mismatch function-type-mismatch implicit-signed-integer-truncation-or-sign-change
  insufficient-object-size invalid-bool-load invalid-builtin-use invalid-enum-load invalid-null-argument
  invalid-null-return invalid-objc-cast invalid-shift-base invalid-shift-exponent misaligned-pointer-use missing-return
  non-positive-vla-index null-pointer-use nullptr-after-nonzero-offset nullptr-with-nonzero-offset nullptr-with-offset
  out-of-bounds-index undefined-behavior unreachable-call`;

const ASAN_REPORTS = `
  alloc-dealloc-mismatch allocation-size-too-big bad-free bad-malloc_usable_size calloc-overflow container-overflow
  double-free dynamic-stack-buffer-overflow global-buffer-overflow heap-buffer-overflow heap-use-after-free
  initialization-order-fiasco intra-object-overflow invalid-aligned-alloc-alignment invalid-allocation-alignment
  invalid-pointer-pair invalid-posix-memalign-alignment memcpy-param-overlap negative-size-param
  new-delete-type-mismatch odr-violation out-of-memory pvalloc-overflow reallocarray-overflow rss-limit-exceeded
  stack-buffer-overflow stack-buffer-underflow stack-overflow stack-use-after-return stack-use-after-scope
  strcat-param-overlap strcpy-param-overlap strncat-param-overlap strncpy-param-overlap unknown-crash use-after-poison
  wcscat-param-overlap wcscpy-param-overlap wcsncat-param-overlap wcsncpy-param-overlap`;

const MSAN_REPORTS = 'use-of-uninitialized-value';

/** What a manifest may list under `waive`. */
export const WAIVERS: string[] = [WHOLE_SANITIZERS, UBSAN_CHECKS, UBSAN_REPORTS, ASAN_REPORTS, MSAN_REPORTS].flatMap(
  (names) => names.trim().split(/\s+/),
);
