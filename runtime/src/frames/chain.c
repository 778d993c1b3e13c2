/* The allocated frames above a driven one.
 *
 * With a user's allocator each frame is one block. With the default one a chain stacks its frames
 * in segments from the heap, so that a call is a pointer bump and needs no state outside the chain:
 *
 *     | link | frame | link | frame | ...free... | segment |
 *
 * The first segment fits one frame exactly, since most chains get no deeper. A window
 * (detail/start.h) lies in those segments too, so its frames need only their links to join.
 * Bare metal has no heap, and so neither segments nor windows. */
#include "link.h"

YC_STATIC const yc_allocator *allocator_of(const yc_chain *chain) {
    return chain->allocator ? chain->allocator : yc_current_allocator();
}

/* A frame in a block from the user's allocator. */
static void *push_block(yc_chain *chain, const yc_type *type) {
    void *frame = yc_allocate_frame(allocator_of(chain), type, chain->innermost);
    if (frame)
        chain->innermost = frame;
    return frame;
}

#if YC_HAS_LIBC

typedef struct yc_segment {
    char *begin;
    /* The emptied one above, kept so that calls across the boundary stay cheap. */
    struct yc_segment *spare;
} yc_segment;

enum { SEGMENT_GROWTH = 4, SEGMENT_GROWTH_LIMIT = 64 * 1024, WIDEST_WINDOW = 8 * 1024 };

/* How far after `used` a frame would lie. */
YC_STATIC size_t gap_after(const char *used, const yc_type *type) {
    const uintptr_t earliest = (uintptr_t)used + sizeof(yc_link);
    return sizeof(yc_link) + ((0 - earliest) & (type->align - 1));
}

YC_STATIC yc_bool fits_after(const char *used, const yc_segment *segment, const yc_type *type) {
    return (uintptr_t)used + gap_after(used, type) + type->size <= (uintptr_t)segment;
}

static void free_segment(yc_segment *segment) {
    if (segment)
        yc_heap_release(segment->begin);
}

static size_t room_after(const char *used, const yc_segment *segment) {
    return (size_t)((const char *)segment - used);
}

/* `size` is the least that it must hold. */
static yc_segment *new_segment(const yc_segment *below, size_t size) {
    if (below) {
        const size_t previous = room_after(below->begin, below);
        const size_t limit = SEGMENT_GROWTH_LIMIT;
        const size_t grown = previous < limit / SEGMENT_GROWTH ? previous * SEGMENT_GROWTH : limit;
        size = size > grown ? size : grown;
    }
    char *begin = (char *)yc_heap_allocate(size + sizeof(yc_segment), YC_ALIGNOF(yc_link));
    if (!begin)
        return NULL;
    void *end = begin + size;
    yc_segment *segment = (yc_segment *)end;
    segment->begin = begin;
    segment->spare = NULL;
    return segment;
}

static yc_segment *segment_of(void *frame) {
    return frame ? yc_link_of(frame)->segment : NULL;
}

YC_OUT_OF_LINE void *push_elsewhere(yc_chain *chain, const yc_type *type) {
    if (allocator_of(chain) != &yc_heap_allocator)
        return push_block(chain, type);
    yc_segment *below = segment_of(chain->innermost);
    yc_segment *segment = NULL;
    if (below) {
        segment = below->spare;
        below->spare = NULL;
    }
    if (!segment || !fits_after(segment->begin, segment, type)) {
        const size_t slack = yc_frame_align(type) - YC_ALIGNOF(yc_link);
        free_segment(segment);
        segment = new_segment(below, sizeof(yc_link) + slack + yc_frame_size(type));
        if (!segment)
            return NULL;
    }
    chain->innermost = yc_open_frame(segment->begin + gap_after(segment->begin, type),
                                     chain->innermost, type, &yc_heap_allocator, segment);
    return chain->innermost;
}

void *yc_push_any(yc_chain *chain, const yc_type *type) {
    void *caller = chain->innermost;
    if (caller && allocator_of(chain) == &yc_heap_allocator) {
        const yc_link *link = yc_link_of(caller);
        char *used = (char *)caller + yc_frame_size(link->type);
        if (fits_after(used, link->segment, type)) {
            void *frame = used + gap_after(used, type);
            chain->innermost = frame;
            return yc_open_frame(frame, caller, type, NULL, link->segment);
        }
    }
    return push_elsewhere(chain, type);
}

/* For a frame that starts its block or its segment. */
YC_OUT_OF_LINE void release_memory_of(void *frame) {
    yc_segment *segment = yc_link_of(frame)->segment;
    if (!segment) {
        yc_release(frame);
        return;
    }
    free_segment(segment->spare);
    segment->spare = NULL;
    yc_segment *below = segment_of(yc_link_of(frame)->caller);
    if (below && !below->spare)
        below->spare = segment;
    else
        free_segment(segment);
}

/* The window is the rest of the innermost frame's segment, or else the spare one above that. */
yc_bool yc_open_window(yc_window *window, yc_chain *chain, size_t need) {
    if (chain->allocator)
        return 0;
    if (window->top) {
        const size_t twice = 2 * ((size_t)(window->top - window->begin) + need);
        window->wanted = twice < WIDEST_WINDOW ? twice : (size_t)WIDEST_WINDOW;
        return 0;
    }
    const size_t enough = need > window->wanted / 2 ? need : window->wanted / 2;
    yc_segment *below = segment_of(chain->innermost);
    yc_segment *segment = below;
    char *begin = (char *)chain->innermost;
    if (below)
        begin += yc_frame_size(yc_link_of(begin)->type);
    if (!below || room_after(begin, below) < enough) {
        segment = below ? below->spare : NULL;
        if (!segment || room_after(segment->begin, segment) < enough) {
            free_segment(segment);
            segment = new_segment(below, need > window->wanted ? need : window->wanted);
            if (below)
                below->spare = segment;
            if (!segment)
                return 0;
        }
        begin = segment->begin;
    }
    window->begin = window->top = begin;
    window->end = (char *)segment;
    window->segment = segment;
    window->owns_segment = !below;
    return 1;
}

void yc_close_window(yc_window *window, yc_chain *chain) {
    char *used = window->begin;
    const char *top = window->top;
    yc_segment *segment = window->segment;
    const yc_allocator *allocator = NULL;
    window->top = window->end = NULL;
    window->depth = 0;
    if (used == top) {
        if (window->owns_segment)
            free_segment(segment);
        return;
    }
    if (used == segment->begin) {
        allocator = &yc_heap_allocator;
        if (!window->owns_segment)
            segment_of(chain->innermost)->spare = NULL;
    }
    for (; used != top; allocator = NULL) {
        const yc_type *type = NULL;
        yc_copy_bytes((void *)&type, used, sizeof(void *));
        char *frame = used + gap_after(used, type);
        yc_set_link(frame, chain->innermost, type, allocator, segment);
        chain->innermost = frame;
        used = frame + yc_frame_size(type);
    }
}

#else

void *yc_push_any(yc_chain *chain, const yc_type *type) {
    return push_block(chain, type);
}

#define release_memory_of(frame) yc_release(frame)

yc_bool yc_open_window(yc_window *window, yc_chain *chain, size_t need) {
    (void)window, (void)chain, (void)need;
    return 0;
}

void yc_close_window(yc_window *window, yc_chain *chain) {
    (void)window, (void)chain;
}

#endif

YC_STATIC void pop_frame(yc_chain *chain) {
    void *frame = chain->innermost;
    chain->innermost = yc_link_of(frame)->caller;
    if (yc_link_of(frame)->allocator)
        release_memory_of(frame);
}

YC_OUT_OF_LINE void pop_with_result(yc_chain *chain, void *result) {
    const yc_type *type = yc_link_of(chain->innermost)->type;
    yc_copy_bytes(result, (char *)chain->innermost + type->result_offset, type->result_size);
    pop_frame(chain);
}

void yc_pop_any(yc_chain *chain, void *result) {
    if (result)
        pop_with_result(chain, result);
    else
        pop_frame(chain);
}

void yc_unwind(yc_chain *chain) {
    while (chain->innermost) {
        void (*cancel)(void *) = yc_link_of(chain->innermost)->type->cancel;
        if (cancel)
            cancel(chain->innermost);
        pop_frame(chain);
    }
}
