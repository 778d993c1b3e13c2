/* The allocated frames above a driven one. Not for direct use. What a coroutine needs to call
 * itself is inline, where its size is a constant; the rest is in the runtime library. */
#ifndef YIELDC_DETAIL_CHAIN_H
#define YIELDC_DETAIL_CHAIN_H

#include "../allocator.h"
#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The hidden header in front of every allocated frame. */
typedef struct yc_link {
    void *caller; /* null if the driven frame called this one */
    const yc_type *type;
    const yc_allocator *allocator; /* null if the frame lies above another in its segment */
    struct yc_segment *segment;    /* where that ends; null if the frame has a block to itself */
} yc_link;

/* Free memory for the frames of calls that have not suspended yet. start.h has the idea. */
typedef struct yc_window {
    char *top, *end; /* null while it is closed */
    unsigned depth;  /* how many frames it holds */
    unsigned calls;  /* that this resume made before it first opened */
    size_t wanted;   /* the size that would have sufficed so far in this resume */
    char *begin;
    struct yc_segment *segment;
    struct yc_jumps *jumps; /* null unless it is that of a coroutine that has called setjmp */
    yc_bool owns_segment;
} yc_window;

/* Null while frames come from malloc. */
extern const yc_allocator *yc_user_allocator;

/* A frame from the allocator, of which only the state is set; or null. */
void *yc_allocate(const yc_type *type);
void yc_release(void *frame);

/* yc_push and yc_pop in full, for any frame. */
void *yc_push_any(yc_chain *chain, const yc_type *type);
void yc_pop_any(yc_chain *chain, void *result);

/* Makes room for `need` bytes. False if the window is open already, or there is no memory. */
yc_bool yc_open_window(yc_window *window, yc_chain *chain, size_t need);
/* Links the frames that are left in it into the chain, which it doesn't touch if there are none. */
void yc_close_window(yc_window *window, yc_chain *chain);

/* Cancels and releases the allocated frames, innermost first. */
void yc_unwind(yc_chain *chain);
/* Gives a byte copy of a chain its own frames. False, and a failed chain, without memory. */
yc_bool yc_duplicate_chain(yc_chain *chain);

YC_STATIC yc_link *yc_link_of(void *frame) {
    return (yc_link *)frame - 1;
}

/* A chain that has failed gives YC_NO_MEMORY until it is destroyed. It needs no allocator then, so
 * a frame has no field for that. */
YC_FORCE_INLINE yc_bool yc_has_failed(const yc_chain *chain) {
    return (size_t)chain->allocator == (size_t)-1;
}

YC_FORCE_INLINE void yc_fail_chain(yc_chain *chain) {
#if YC_IS_SDCC /* which warns of the cast */
    for (size_t i = 0; i < sizeof chain->allocator; i++)
        ((unsigned char *)&chain->allocator)[i] = 0xff;
#else
    chain->allocator = (const yc_allocator *)(size_t)-1; /* NOLINT(performance-no-int-to-ptr) */
#endif
}

/* For the callees that some coroutine has to drive itself. */
YC_STATIC void yc_open_chain_within(yc_chain *chain, const yc_io *io) {
    chain->innermost = NULL;
    chain->allocator = io->chain ? io->chain->allocator : NULL;
}

/* Readies a window for one resume. */
YC_FORCE_INLINE void yc_set_window(yc_window *window, struct yc_jumps *jumps) {
    window->top = window->end = NULL;
    window->depth = window->calls = 0;
    window->wanted = 0;
    window->jumps = jumps;
}

/* Without a heap there is no other, and the code for segments and windows drops out. */
YC_FORCE_INLINE yc_bool yc_has_user_allocator(void) {
#if !YC_HAS_HEAP
    return 1;
#elif YC_LIKE_GCC
    return __atomic_load_n(&yc_user_allocator, __ATOMIC_RELAXED) != NULL;
#else
    return yc_user_allocator != NULL;
#endif
}

/* Makes the chain whole, and gives its innermost frame. */
YC_FORCE_INLINE void *yc_complete_chain(yc_io *io) {
#if YC_HAS_HEAP
    if (io->window && io->window->top)
        yc_close_window(io->window, io->chain);
#endif
    return io->chain->innermost;
}

/* Allocates a callee's frame and makes it the innermost. Null if there is no memory. */
YC_FORCE_INLINE void *yc_push(yc_io *io, const yc_type *type) {
#if YC_HAS_HEAP
    void *caller = yc_complete_chain(io);
    const yc_bool is_recursion = caller && yc_link_of(caller)->type == type;
    if (YC_EXPECT(is_recursion && type->align <= sizeof(void *) && !yc_has_user_allocator(), 1)) {
        const yc_link *below = yc_link_of(caller);
        const size_t words = (type->size + sizeof(void *) - 1) / sizeof(void *);
        const size_t offset = (words * sizeof(void *)) + sizeof(yc_link);
        if (YC_EXPECT((size_t)caller + offset + type->size <= (size_t)below->segment, 1)) {
            void *frame = (char *)caller + offset;
            const yc_link link = {caller, type, NULL, below->segment};
            *yc_link_of(frame) = link;
            yc_zero(frame, sizeof(yc_wide_state));
            return io->chain->innermost = frame;
        }
    }
#endif
    return yc_push_any(io->chain, type);
}

/* Releases the finished callee, after copying its result if `result` is not null. */
YC_FORCE_INLINE void yc_pop(yc_io *io, void *result) {
    const yc_link *link = yc_link_of(io->chain->innermost);
    if (result || YC_EXPECT(link->allocator != NULL, 0))
        yc_pop_any(io->chain, result);
    else
        io->chain->innermost = link->caller;
}

/* yc_pop, for a result whose size is known. */
YC_FORCE_INLINE void yc_pop_result(yc_io *io, void *out, size_t size) {
    void *frame = io->chain->innermost;
    yc_copy(out, (char *)frame + yc_link_of(frame)->type->result_offset, size);
    yc_pop(io, NULL);
}

/* The innermost allocated frame if it has this type, or else null. */
YC_FORCE_INLINE void *yc_innermost(const yc_chain *chain, const yc_type *type) {
    void *frame = chain->innermost;
    return frame && yc_link_of(frame)->type == type ? frame : NULL;
}

/* Whether an allocated frame's status goes to the driver. An error is kept, to be given again. */
YC_FORCE_INLINE yc_bool yc_ends_resume(yc_chain *chain, yc_status status) {
    if (YC_EXPECT(status < 0, 0))
        yc_fail_chain(chain);
    return status != YC_DONE && status != YC_CALLING;
}

#if YC_CAN_ALLOCATE

/* Steps the innermost frame, and then its callers, until one suspends or `frame` is done. A
 * coroutine that calls itself is stepped by a direct call. */
YC_FORCE_INLINE yc_status yc_run(yc_status (*step)(void *, yc_io *), void *frame, yc_io *io) {
    yc_chain *chain = io->chain;
    void *active = chain->innermost;
    if (YC_EXPECT(yc_has_failed(chain), 0))
        return YC_NO_MEMORY;
    for (;;) {
        yc_status status;
        if (!active || YC_EXPECT(yc_link_of(active)->type->step == step, 1)) {
            status = step(active ? active : frame, io);
        } else {
#if YC_HAS_HEAP
            yc_io copy = *io; /* so that `io` itself may stay in registers */
            status = yc_link_of(active)->type->step(active, &copy);
#else
            status = yc_link_of(active)->type->step(active, io); /* a copy may call memcpy */
#endif
        }
#if YC_HAS_HEAP
        if (io->window && io->window->top)
            yc_close_window(io->window, chain);
#endif
        if (status == YC_CALLING) {
            active = chain->innermost;
        } else if (status == YC_DONE && active) {
            active = yc_link_of(active)->caller;
        } else {
            if (YC_EXPECT(status < 0, 0))
                yc_fail_chain(chain);
            return status;
        }
    }
}

#else
#define yc_run(step, frame, io) yieldc_needs_stack_auto_for_a_coroutine_that_allocates_frames
#endif

#ifdef __cplusplus
}
#endif

#endif
