/* A file of its own, so that only a program whose tables name it links an allocator. */
#include "../frames/link.h"
#include "walk.h"

static const yc_allocator *current_allocator(void) {
    return yc_current_allocator();
}

static void *push_frame(void *caller, const yc_type *type) {
    yc_chain chain;
    yc_zero(&chain, sizeof chain);
    chain.innermost = caller;
    return yc_push_any(&chain, type);
}

static void pop_frame(void *innermost) {
    yc_chain chain;
    yc_zero(&chain, sizeof chain);
    chain.innermost = innermost;
    yc_pop_any(&chain, NULL);
}

const struct yc_archive_heap yc_archive_heap = {current_allocator, push_frame, pop_frame};
