/* What a trial of a guessed probe is written against. One executable holds many guesses, and no corpus holds any. */
#include <stddef.h>
#include <stdint.h>

/* The bounds of each draw. */
extern int64_t te_low[], te_high[];

/* Which guess to run. It reads that, and the bounds, from the file that TE_TRIAL names. */
int te_chosen(void);

/* These write one line for each input to the file that TE_NOTES names. Only MSan's build can tell all of it. */
int te_is_noting(void);
void te_note(const char *name, const char *fact, int64_t value);
void te_end_notes(void);

/* What is allocated from here on is the call's. */
void te_begin_call(void);

int te_is_set(const void *data);
int64_t te_checksum(const void *data, size_t size);

/* How many of the first elements are set, and where the first zero byte among them is. */
void te_note_array(const char *name, const void *data, size_t count, size_t element_size);

/* The same of a block that the call allocated and that starts here. Returns whether there is one. */
int te_note_allocation(const char *name, const void *data, size_t element_size);
