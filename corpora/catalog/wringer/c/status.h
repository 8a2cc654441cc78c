/* What a call into wringer can report. */
#ifndef WR_STATUS_H
#define WR_STATUS_H

/* The numbers are public: new ones go at the end. */
typedef enum {
  WR_OK = 0,
  WR_BAD_OPTIONS = 1,
  WR_NOT_A_FRAME = 2,
  WR_BAD_VERSION = 3,
  WR_BAD_HEADER = 4,
  WR_TRUNCATED = 5,
  WR_BAD_VARINT = 6,
  WR_BAD_BLOCK = 7,
  WR_BAD_MATCH = 8,
  WR_BAD_PAYLOAD = 9,
  WR_BAD_CHECKSUM = 10,
  WR_OVER_LIMIT = 11,
  WR_TRAILING_DATA = 12
} wr_status;

/* Passes a failure on to the caller. Only for functions that have nothing to free. */
#define WR_TRY(call)                      \
  do {                                    \
    wr_status status_ = (call);           \
    if (status_ != WR_OK) return status_; \
  } while (0)

#endif
