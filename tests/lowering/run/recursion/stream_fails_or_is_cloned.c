// The shortcut to a loop in the innermost frame keeps an error, and serves each clone alone.
// skip: stackful
#include "check.h"

YC_GENERATOR(int) static void forever_deeper(int depth) {
    for (int i = 0; i < 2; i++)
        yc_yield(10 * depth + i);
    forever_deeper(depth + 1);
    mark("never");
}

static int next(yc_frame(forever_deeper) *frame) {
    int value = 0;
    const yc_status status = yc_next(forever_deeper, frame, &value);
    return status == YC_VALUE ? value : status;
}

int main(void) {
    yc_frame(forever_deeper) frame, twin;
    yc_arena empty;

    yc_init(forever_deeper, &frame, 0);
    while (next(&frame) != 20) {
    }
    expect(yc_clone(forever_deeper, &twin, &frame), 1);

    yc_set_allocator(yc_arena_init(&empty, &empty, 0));
    expect(next(&frame), 21);
    expect(next(&frame), YC_NO_MEMORY);
    yc_set_allocator(NULL);
    expect(next(&frame), YC_NO_MEMORY);
    yc_destroy(forever_deeper, &frame);

    expect(next(&twin), 21);
    expect(next(&twin), 30);
    yc_destroy(forever_deeper, &twin);
    return finish();
}
