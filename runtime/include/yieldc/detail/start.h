/* What start functions are written in. Not for direct use.
 *
 * A start function runs a coroutine's body as an ordinary call, and writes its frame only if it has
 * to suspend. A frame that is allocated must still have its address from the start. So such calls
 * stack their frames in a window of free memory, and note nothing there but each frame's type:
 *
 *     begin                                  top                 end
 *     | type ... | frame | type ... | frame | ...free...         |
 *
 * A call that returns lowers `top` again. When the step is over, the frames that are left are those
 * that suspended, and only they are linked into the chain. */
#ifndef YIELDC_DETAIL_START_H
#define YIELDC_DETAIL_START_H

#include "chain.h"

#if !YC_IS_SDCC /* which returns no struct, and so gets no start functions */

#ifdef __cplusplus
extern "C" {
#endif

/* A start function gives a scalar result in a struct with its status: `yc_value` and `yc_stop`. */
#define yc_status_of(outcome) ((yc_status)(outcome).yc_stop)
#define yc_stopping(outcome, status) ((outcome).yc_stop = (status), (outcome))

#define yc_stops(status) YC_EXPECT((status) != YC_DONE, 0)

/* In a large file, GCC runs out of room for inlining before it reaches the likes of get8. */
#if defined(__OPTIMIZE__) && !defined(__clang__)
#define YC_SHORT_START YC_FORCE_INLINE
#else
#define YC_SHORT_START YC_STATIC
#endif

/* How many calls that allocate may nest on the native stack. The next goes through the chain. */
enum { YC_NATIVE_DEPTH = 16 };
/* So do the first few of each resume, since a window costs more than it saves if that ends soon. */
enum { YC_CALLS_BEFORE_WINDOW = 8 };

YC_FORCE_INLINE size_t yc_whole_words(size_t size) {
    return (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

/* A place in the window for the frame of a call, or null if the call must go through the chain. */
YC_FORCE_INLINE void *yc_take_room(yc_io *io, const yc_type *type) {
    yc_window *window = io->window;
    const size_t slack = type->align > sizeof(void *) ? type->align - sizeof(void *) : 0;
    const size_t size = yc_whole_words(type->size);
    const size_t need = sizeof(yc_link) + slack + size;
    char *frame;
    if (YC_EXPECT(!window || window->depth == YC_NATIVE_DEPTH || yc_has_user_allocator(), 0))
        return NULL;
    if (YC_EXPECT((size_t)window->end - (size_t)window->top < need, 0)) {
        if (window->calls < YC_CALLS_BEFORE_WINDOW) {
            window->calls++;
            return NULL;
        }
        if (!yc_open_window(window, io->chain, need))
            return NULL;
    }
    frame = window->top + sizeof(yc_link);
    if (slack) {
        frame += (0 - (size_t)frame) & (type->align - 1);
        yc_copy(&yc_link_of(frame)->segment, &window->top, sizeof window->top);
    }
    yc_copy(window->top, &type, sizeof(const yc_type *));
    window->top = frame + size;
    window->depth++;
    return frame;
}

/* After the call has finished without suspending. */
YC_FORCE_INLINE void yc_return_room(yc_io *io, void *frame, const yc_type *type) {
    yc_window *window = io->window;
    window->depth--;
    if (type->align > sizeof(void *))
        yc_copy(&window->top, &yc_link_of(frame)->segment, sizeof window->top);
    else
        window->top = (char *)yc_link_of(frame);
}

/* Null unless the coroutine has a start function that other files may nest on the native stack. */
YC_FORCE_INLINE yc_any_function *yc_start_in(const yc_type *type) {
    return type->start;
}

YC_FORCE_INLINE void yc_copy_result(void *out, void *frame, const yc_type *type, size_t size) {
    if (out)
        yc_copy(out, (char *)frame + type->result_offset, size);
}

/* yc_run, with a window. */
YC_FORCE_INLINE yc_status yc_run_natively(yc_status (*step)(void *, yc_io *), void *frame,
                                          yc_io *io) {
    yc_window window;
    yc_set_window(&window, NULL);
    io->window = &window;
    {
        const yc_status status = yc_run(step, frame, io);
        io->window = NULL;
        return status;
    }
}

#ifdef __cplusplus
}
#endif

#endif

#endif
