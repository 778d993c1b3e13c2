/* The allocated frames above a coroutine that has called setjmp. detail/jumps.h has the idea. */
#include "link.h"

yc_status yc_jumps_run(yc_jumps *jumps, yc_status (*body)(void *, yc_io *), void *frame,
                       yc_io *io) {
    yc_jumps *outer = io->window ? io->window->jumps : NULL;
    yc_io own;
    yc_set_io(&own, io->out, io->input, io->inbox, &jumps->frames);
    own.window = &jumps->window;
    own.values = io->values;
    yc_set_window(own.window, jumps);
    if (outer)
        outer->inner = jumps;
    const yc_status status = yc_run(body, frame, &own);
    if (outer)
        outer->inner = NULL;
    return status;
}

/* Each of the inner ones lies in a frame of the one before, so they go first. */
void yc_jumps_release(yc_jumps *jumps) {
    if (jumps->inner)
        yc_jumps_release(jumps->inner);
    jumps->inner = NULL;
    if (jumps->window.top)
        yc_close_window(&jumps->window, &jumps->frames);
    while (jumps->frames.innermost)
        yc_pop_any(&jumps->frames, NULL);
}

void yc_jumps_finish(yc_io *io) {
    yc_complete_chain(io);
    io->window = NULL;
}
