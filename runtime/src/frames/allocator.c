/* The process's allocator, and frames that have a block to themselves. */
#include "link.h"

static void *allocate_on_heap(void *context, size_t size, size_t align) {
    (void)context;
    return yc_heap_allocate(size, align);
}

static void release_to_heap(void *context, void *block, size_t size) {
    (void)context, (void)size;
    yc_heap_release(block);
}

const yc_allocator yc_heap_allocator = {allocate_on_heap, release_to_heap, NULL};

const yc_allocator *yc_user_allocator = NULL;

static size_t room_for_link(const yc_type *type) {
    return yc_round_up(sizeof(yc_link), yc_frame_align(type));
}

void *yc_allocate_frame(const yc_allocator *allocator, const yc_type *type, void *caller) {
    const size_t header = room_for_link(type);
    char *block = (char *)allocator->allocate(allocator->context, header + yc_frame_size(type),
                                              yc_frame_align(type));
    return block ? yc_open_frame(block + header, caller, type, allocator, NULL) : NULL;
}

const yc_allocator *yc_set_allocator(const yc_allocator *allocator) {
    const yc_allocator *next = allocator == &yc_heap_allocator ? NULL : allocator;
#if YC_HAS_LIBC
    const yc_allocator *previous = __atomic_exchange_n(&yc_user_allocator, next, __ATOMIC_ACQ_REL);
#else
    const yc_allocator *previous = yc_user_allocator;
    yc_user_allocator = next;
#endif
    return previous ? previous : &yc_heap_allocator;
}

void *yc_allocate(const yc_type *type) {
    return yc_allocate_frame(yc_current_allocator(), type, NULL);
}

void yc_release(void *frame) {
    if (frame) {
        const yc_allocator *allocator = yc_link_of(frame)->allocator;
        const yc_type *type = yc_link_of(frame)->type;
        const size_t header = room_for_link(type);
        allocator->release(allocator->context, (char *)frame - header,
                           header + yc_frame_size(type));
    }
}
