#include "tally.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUBBISH = 0xA5, OVERWRITTEN_BYTES = 16 * 1024, MOST_SITES = 1 << 18 };

static struct {
    uint64_t limit;
    uint64_t cancel_at;
    uint64_t guards;
    int open_guards;
    uint64_t suspensions;
    uint64_t sites; /* a sum, because C leaves the order of unsequenced yields open */
} totals;

static void report(void) {
    printf("%llu suspensions, sites %llx, %llu guards, %d open\n",
           (unsigned long long)totals.suspensions, (unsigned long long)totals.sites,
           (unsigned long long)totals.guards, totals.open_guards);
}

static uint64_t setting(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : UINT64_MAX;
}

void tally_start(void *frame, size_t size) {
    totals.limit = setting("TALLY_LIMIT");
    totals.cancel_at = setting("TALLY_CANCEL_AT");
    memset(frame, RUBBISH, size);
    atexit(report);
}

void tally(int site) {
    const uint64_t mixed = (uint64_t)site * 0x9E3779B97F4A7C15U;
    totals.sites += mixed ^ (mixed >> 29);
    if (++totals.suspensions > totals.limit)
        exit(TALLY_OVER_LIMIT);
}

int is_due(int site, int rarity) {
    static unsigned visits[MOST_SITES];
    if (site < 0 || site >= MOST_SITES)
        return 1;
    return (visits[site]++ + (unsigned)site) % (unsigned)rarity == 0;
}

int time_to_cancel(void) {
    return totals.suspensions == totals.cancel_at;
}

int enter_guard(void) {
    totals.guards++;
    return ++totals.open_guards;
}

void leave_guard(int guard) {
    if (guard != totals.open_guards--)
        exit(TALLY_GUARD_OUT_OF_ORDER);
}

void leave_guard_at(const int *guard) {
    leave_guard(*guard);
}

void overwrite_stack(void) {
    void *(*volatile fill)(void *, int, size_t) = memset; /* so that the call is not dropped */
    unsigned char stack[OVERWRITTEN_BYTES];
    fill(stack, RUBBISH, sizeof stack);
}
