/* An allocator that counts the blocks that are out, and fails once it has given `allowed`. */
#ifndef COUNTING_ALLOCATOR_H
#define COUNTING_ALLOCATOR_H

#include <stdlib.h>
#include <yieldc/allocator.h>

static int blocks, allowed = 1000000;

static void *allocate_counted(void *context, size_t size, size_t align) {
    (void)context;
    (void)align;
    if (allowed-- <= 0)
        return NULL;
    blocks++;
    return malloc(size);
}

static void release_counted(void *context, void *block, size_t size) {
    (void)context;
    (void)size;
    blocks--;
    free(block);
}

static const yc_allocator counting = {allocate_counted, release_counted, NULL};

#endif
