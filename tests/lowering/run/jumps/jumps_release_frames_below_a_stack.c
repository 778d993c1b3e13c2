// skip: stackful
// engine: between stackful
// engine: lands_on_its_stack stackful
#include "check.h"
#include "counting_allocator.h"

#include <setjmp.h>

static jmp_buf handler;

YC_COROUTINE YC_STACKFUL static int between(int stacks);

YC_COROUTINE static int descend(int depth, int stacks) {
    yc_defer(mark(""));
    if (depth > 0)
        return 1 + descend(depth - 1, stacks);
    yc_yield();
    if (stacks == 0)
        longjmp(handler, 1);
    return stacks > 0 ? between(stacks - 1) : 0;
}

YC_COROUTINE YC_STACKFUL static int between(int stacks) {
    return descend(3, stacks);
}

YC_COROUTINE static void lands_above(void) {
    if (setjmp(handler) == 0)
        between(2);
}

YC_COROUTINE YC_STACKFUL static void lands_on_its_stack(void) {
    if (setjmp(handler) == 0)
        descend(3, 0);
    expect(blocks, 0);
    if (setjmp(handler) == 0)
        descend(3, 1);
    expect(descend(3, -1), 3);
}

int main(void) {
    yc_frame(lands_above) frame;
    yc_set_allocator(&counting);
    RUN(lands_on_its_stack);
    expect(blocks, 0);
    for (int resumes = 0; resumes <= 4; resumes++) {
        yc_init(lands_above, &frame);
        for (int i = 0; i < resumes; i++)
            expect(yc_resume(lands_above, &frame), i < 3 ? YC_YIELDED : YC_DONE);
        yc_destroy(lands_above, &frame);
        expect(blocks, 0);
    }
    take_trace();
    return finish();
}
