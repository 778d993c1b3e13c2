/* Counts a program's suspensions, and prints the count when it exits. */
#ifndef TALLY_H
#define TALLY_H

#include <stddef.h>

/* The status of a program that suspended more often than the variable TALLY_LIMIT allows. */
enum { TALLY_OVER_LIMIT = 77 };

/* Also fills the frame with rubbish, as a user's stack would. */
void tally_start(void *frame, size_t size);
void tally(int site);

/* Spoils whatever a resume left below its driver on the native stack. */
void overwrite_stack(void);

#endif
