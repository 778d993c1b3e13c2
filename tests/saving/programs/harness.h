/* Runs the specimens, with an allocator that counts and can be made to fail. */
#ifndef HARNESS_H
#define HARNESS_H

#include "specimens.h"

enum { LARGEST_SAVE = 4096 };

struct save {
    const struct specimen *specimen;
    int steps; /* that it had run */
    size_t size;
    unsigned char bytes[LARGEST_SAVE];
};

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__LINE__, #condition))
void give_up(int line, const char *what);

extern long blocks_in_use;
extern long allocations_left; /* before one fails; negative for no limit */
void use_counting_allocator(void);

/* Calls `visit` for each specimen before each of its steps, and at its end. */
void for_each_save(void (*visit)(const struct save *save));
/* Requires that the save loads, saves to the same bytes again, and goes on like the original: to
 * its end, and once more to be destroyed at once. */
void check_save(const struct save *save);
/* Loads any bytes. If they are refused, nothing may have changed, and this gives the error. */
const char *try_to_load(const struct specimen *specimen, const unsigned char *bytes, size_t size,
                        yc_bool checks_sum);

#endif
