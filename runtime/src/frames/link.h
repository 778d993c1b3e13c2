/* Laying out an allocated frame behind its link.
 *
 * This layer is for every target, so it is written in the C that an 8-bit compiler takes, which is
 * also C++, and calls no library. It assigns no struct, since that may call memcpy. */
#ifndef YIELDC_FRAMES_LINK_H
#define YIELDC_FRAMES_LINK_H

#include "../platform/heap.h"

#if YC_IS_SDCC
/* For the 8051, SDCC 4.2 reuses an inlined function's argument after its slot has gone to another.
 */
#pragma nogcse
#pragma disable_warning 110 /* a condition is constant */
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What serves until the user sets another. On bare metal it has no room. */
extern const yc_allocator yc_heap_allocator;

/* A frame in a block of its own, or null. */
void *yc_allocate_frame(const yc_allocator *allocator, const yc_type *type, void *caller);

#ifdef __cplusplus
}
#endif

YC_FORCE_INLINE const yc_allocator *yc_current_allocator(void) {
#if YC_HAS_LIBC
    const yc_allocator *user = __atomic_load_n(&yc_user_allocator, __ATOMIC_ACQUIRE);
#else
    const yc_allocator *user = yc_user_allocator;
#endif
    return user ? user : &yc_heap_allocator;
}

YC_FORCE_INLINE size_t yc_round_up(size_t size, size_t align) {
    return (size + align - 1) & ~(align - 1);
}

YC_FORCE_INLINE size_t yc_frame_align(const yc_type *type) {
    return type->align > YC_ALIGNOF(yc_link) ? type->align : YC_ALIGNOF(yc_link);
}

/* Whole words, so that one store clears a state of any width. */
YC_FORCE_INLINE size_t yc_frame_size(const yc_type *type) {
    const size_t size = yc_round_up(type->size, YC_ALIGNOF(yc_link));
    const yc_bool has_short_words = YC_ALIGNOF(yc_link) < sizeof(yc_wide_state);
    return has_short_words && size < sizeof(yc_wide_state) ? sizeof(yc_wide_state) : size;
}

YC_FORCE_INLINE void yc_set_link(void *frame, void *caller, const yc_type *type,
                                 const yc_allocator *allocator, struct yc_segment *segment) {
    yc_link *link = yc_link_of(frame);
    link->caller = caller;
    link->type = type;
    link->allocator = allocator;
    link->segment = segment;
}

/* Gives the frame, with its state cleared. */
YC_FORCE_INLINE void *yc_open_frame(void *frame, void *caller, const yc_type *type,
                                    const yc_allocator *allocator, struct yc_segment *segment) {
    yc_set_link(frame, caller, type, allocator, segment);
    yc_zero(frame, sizeof(yc_wide_state));
    return frame;
}

#endif
