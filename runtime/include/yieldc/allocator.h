/* Where frames come from when they can't be embedded: recursion, calls across files and yc_new. */
#ifndef YIELDC_ALLOCATOR_H
#define YIELDC_ALLOCATOR_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yc_allocator {
    /* Gives null when it has no room. `align` is a power of two. */
    void *(*allocate)(void *context, size_t size, size_t align);
    void (*release)(void *context, void *block, size_t size);
    void *context;
} yc_allocator;

/* Sets the process's allocator, or restores malloc if given null, and returns the previous one.
 * A frame goes back to the allocator that it came from, which must outlive it. */
const yc_allocator *yc_set_allocator(const yc_allocator *allocator);

/* An allocator over a fixed buffer, for one thread. Blocks are stacked: a released block is reused
 * once those above it are released too. */
typedef struct yc_arena {
    yc_allocator allocator;
    unsigned char *buffer;
    size_t size;
    size_t used;
    void *last;
} yc_arena;

const yc_allocator *yc_arena_init(yc_arena *arena, void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
