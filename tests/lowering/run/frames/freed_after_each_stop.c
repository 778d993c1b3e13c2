/* A driver may free or reuse a frame as soon as a resume returns, so nothing is written later. */
#include "check.h"

#include <stdlib.h>

YC_GENERATOR(int) static int counts(int from) {
    yc_defer(note(-from););
    yc_yield(from++);
    yc_yield(from++);
    return from;
}

int main(void) {
    for (int resumes = 0; resumes <= 3; resumes++) {
        yc_frame(counts) *frame = malloc(sizeof *frame);
        int value = 0;
        yc_init(counts, frame, 1);
        for (int i = 0; i < resumes; i++)
            record(yc_next(counts, frame, &value), &value);
        yc_destroy(counts, frame);
        fill_with_rubbish(frame, sizeof *frame);
        free(frame);
    }
    expect_text(take_trace(), "1 -2 1 2 -3 1 2 -3");
    return finish();
}
