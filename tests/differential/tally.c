#include "tally.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUBBISH = 0xA5, OVERWRITTEN_BYTES = 16 * 1024 };

static struct {
    uint64_t limit;
    uint64_t suspensions;
    uint64_t sites; /* a sum, because C leaves the order of unsequenced yields open */
} totals;

static void report(void) {
    printf("%llu suspensions, sites %llx\n", (unsigned long long)totals.suspensions,
           (unsigned long long)totals.sites);
}

void tally_start(void *frame, size_t size) {
    const char *limit = getenv("TALLY_LIMIT");
    totals.limit = limit ? strtoull(limit, NULL, 10) : UINT64_MAX;
    memset(frame, RUBBISH, size);
    atexit(report);
}

void tally(int site) {
    const uint64_t mixed = (uint64_t)site * 0x9E3779B97F4A7C15U;
    totals.sites += mixed ^ (mixed >> 29);
    if (++totals.suspensions > totals.limit)
        exit(TALLY_OVER_LIMIT);
}

void overwrite_stack(void) {
    void *(*volatile fill)(void *, int, size_t) = memset; /* so that the call is not dropped */
    unsigned char stack[OVERWRITTEN_BYTES];
    fill(stack, RUBBISH, sizeof stack);
}
