#include "check.h"

#include <stdlib.h>

YC_COROUTINE static int inner(int id) {
    char *owned = malloc(16);
    yc_defer(free(owned); note(id););
    yc_yield();
    {
        yc_defer(mark("block"););
        yc_yield();
    }
    return id;
}

YC_COROUTINE static int without_cleanup(int id) {
    return inner(id) + 1;
}

YC_COROUTINE static void outer(void) {
    yc_yield();
    yc_defer(mark("outer"););
    for (int i = 1; i <= 2; i++) {
        yc_defer(note(-i););
        (void)(i == 1 ? inner(10) : without_cleanup(20));
    }
    yc_yield();
}

YC_COROUTINE static void bumps_on_cancel(int *counter) {
    yc_defer(++*counter;);
    yc_yield();
}

YC_COROUTINE static void callee_cleans_up_first(void) {
    int counter = 0;
    yc_defer(note(counter););
    bumps_on_cancel(&counter);
}

YC_COROUTINE static void uses_its_scope(void) {
    typedef struct {
        int parts[2];
    } local_type;
    enum { LAST = 1 };
    static int cancellations;
    extern int declared_inside;
    local_type value = {{1, 2}};
    const int *literal = (int[]){3};
    yc_defer(local_type copy = value; note(copy.parts[LAST] + *literal + ++cancellations););
    yc_defer(note(declared_inside););
    yc_yield();
}

int declared_inside = 9;

YC_COROUTINE static void owns_a_frame(void) {
    yc_frame(inner) child;
    yc_init(inner, &child, 5);
    yc_defer(yc_destroy(inner, &child); mark("parent"););
    yc_resume(inner, &child);
    yc_yield();
}

YC_RECEIVER(int) static void waits(int way) {
    int value;
    yc_defer(note(way););
    if (way)
        yc_receive(&value);
    else
        yc_wait_until(opaque(0));
    mark("unreachable");
}

static void frames_can_be_reused(void) {
    yc_frame(waits) frame;
    for (int way = 0; way < 2; way++) {
        yc_init(waits, &frame, way);
        expect(yc_resume(waits, &frame), way ? YC_NEEDS_INPUT : YC_WAITING);
        yc_destroy(waits, &frame);
        expect(yc_resume(waits, &frame), YC_DONE);
    }
    expect_text(take_trace(), "0 1");
}

int main(void) {
    CANCEL(outer, 0, "|");
    CANCEL(outer, 1, "|");
    CANCEL(outer, 2, "| 10 -1 outer");
    CANCEL(outer, 3, "| block 10 -1 outer");
    CANCEL(outer, 4, "block 10 -1 | 20 -2 outer");
    CANCEL(outer, 6, "block 10 -1 block 20 -2 | outer");
    CANCEL(outer, 7, "block 10 -1 block 20 -2 outer |");
    CANCEL(callee_cleans_up_first, 1, "| 1");
    CANCEL(uses_its_scope, 1, "| 9 6");
    CANCEL(uses_its_scope, 2, "9 7 |");
    CANCEL(owns_a_frame, 1, "| 5 parent");
    frames_can_be_reused();
    return finish();
}
