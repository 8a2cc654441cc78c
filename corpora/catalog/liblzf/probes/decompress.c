#include "packed.h"
#include "unpacked.h"

enum { RAW, INTACT, TIGHT, TRUNCATE, FLIP };

/* Any bytes, or compressed data that may have come to harm. */
void probe_decompress(te_probe *p) {
  te_bytes in = te_draw_bytes(p, "in", MAX_DATA);
  int64_t harm = te_draw_int(p, "harm", RAW, FLIP);
  if (harm == RAW || in.len == 0) {
    emit_unpacked(p, in.data, in.len, (size_t)te_draw_int(p, "room", 0, 20000));
    return;
  }

  Packed packed = pack(in, ample_room(in.len));
  size_t room = in.len;
  if (harm == TIGHT) room = (size_t)te_draw_int(p, "room", 0, (int64_t)in.len);
  if (harm == TRUNCATE) packed.len = (size_t)te_draw_int(p, "keep", 1, (int64_t)packed.len);
  if (harm == FLIP) {
    size_t at = (size_t)te_draw_int(p, "flip_at", 0, (int64_t)packed.len - 1);
    packed.data[at] ^= (uint8_t)te_draw_int(p, "flip_bits", 1, 255);
    room += 300;
  }
  emit_unpacked(p, packed.data, packed.len, room);
  free(packed.data);
}
