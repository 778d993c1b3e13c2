/* A file of its own, so that only a program whose tables name it links an allocator. */
#include "../frames/link.h"
#include "walk.h"

static const yc_allocator *current_allocator(void) {
    return yc_current_allocator();
}

const struct yc_archive_heap yc_archive_heap = {current_allocator, yc_push_any, yc_pop_any};
