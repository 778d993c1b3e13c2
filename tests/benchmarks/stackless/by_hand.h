/* Coroutines written by hand, as a switch on __LINE__ over the fields of a context. */
#ifndef BY_HAND_H
#define BY_HAND_H

#include "workloads.h"

#include <stdbool.h>

struct range_context {
    int line, i, high;
};

bool range_next(struct range_context *context, int *value);

struct unstuff_context {
    int line;
    /* GCC would update neighbours as one vector, and stall on every byte. */
    uint64_t sum;
    const uint8_t *next, *end;
    uint64_t sum_of_sums;
    uint8_t *output;
};

/* Returns once the input between `next` and `end` is used up. */
void unstuff_resume(struct unstuff_context *context);

#endif
