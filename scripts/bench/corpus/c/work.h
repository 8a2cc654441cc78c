#include <stddef.h>
#include <stdint.h>

uint64_t work_trivial(const uint8_t *data, size_t len);
uint64_t work_busy(const uint8_t *data, size_t len);
