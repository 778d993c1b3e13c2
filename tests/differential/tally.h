/* Counts a program's suspensions, and prints the count when it exits. */
#ifndef TALLY_H
#define TALLY_H

#include <stddef.h>

/* Exit statuses. The limit on suspensions is the variable TALLY_LIMIT. */
enum { TALLY_OVER_LIMIT = 77, TALLY_GUARD_OUT_OF_ORDER };

/* Also fills the frame with rubbish, as a user's stack would. */
void tally_start(void *frame, size_t size);
void tally(int site);

/* True for one in `rarity` of the calls with this site, whatever the order of the sites. */
int is_due(int site, int rarity);

/* Whether the driver should now destroy the frame, as the variable TALLY_CANCEL_AT asks. */
int time_to_cancel(void);

/* Each guard must be left once, the latest first, before the program exits. */
int enter_guard(void);
void leave_guard(int guard);
void leave_guard_at(const int *guard);

/* Spoils whatever a resume left below its driver on the native stack. */
void overwrite_stack(void);

#endif
