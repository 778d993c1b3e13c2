// skip: stackful
#include "check.h"

#include <setjmp.h>

YC_COROUTINE static int descend(int depth) {
    if (depth > 0)
        return 1 + descend(depth - 1);
    yc_yield();
    return 0;
}

YC_COROUTINE static int protect(int depth) {
    jmp_buf unused;
    return setjmp(unused) == 0 ? descend(depth) : -1;
}

YC_COROUTINE static void every_kind_of_chain(void) {
    int depth = 0;
    expect(descend(30), 30);
    yc_all(depth = descend(30), protect(30));
    expect(depth, 30);
    expect(protect(30), 30);
}

static unsigned char buffers[2][16384];
static yc_arena arenas[2];

static const yc_allocator *arena(int which, size_t size) {
    return yc_arena_init(&arenas[which], buffers[which], size);
}

static void each_has_its_own(void) {
    yc_frame(every_kind_of_chain) frames[2];
    for (int i = 0; i < 2; i++) {
        yc_init(every_kind_of_chain, &frames[i]);
        yc_handle_set_allocator(yc_handle_of(every_kind_of_chain, &frames[i]),
                                arena(i, sizeof buffers[i]));
    }
    for (int resumes = 0; resumes < 4; resumes++) {
        for (int i = 0; i < 2; i++) {
            const size_t others = arenas[1 - i].used;
            expect(yc_resume(every_kind_of_chain, &frames[i]), resumes < 3 ? YC_YIELDED : YC_DONE);
            expect(arenas[i].used >= 30 * sizeof(void *), resumes < 3);
            expect(arenas[1 - i].used == others, 1);
        }
    }
    expect(arenas[0].used + arenas[1].used == 0, 1);
}

static void clones_and_failures(void) {
    yc_frame(descend) frame, copy;
    size_t used;
    yc_init(descend, &frame, 5);
    yc_handle_set_allocator(yc_handle_of(descend, &frame), arena(0, sizeof buffers[0]));
    yc_resume(descend, &frame);
    used = arenas[0].used;
    expect(yc_clone(descend, &copy, &frame), 1);
    expect(arenas[0].used > used, 1);
    yc_destroy(descend, &copy);
    yc_destroy(descend, &frame);

    yc_init(descend, &frame, 50);
    yc_handle_set_allocator(yc_handle_of(descend, &frame), arena(0, 200));
    expect(yc_resume(descend, &frame), YC_NO_MEMORY);
    yc_handle_set_allocator(yc_handle_of(descend, &frame), NULL);
    expect(yc_resume(descend, &frame), YC_NO_MEMORY);
    expect(yc_clone(descend, &copy, &frame), 1);
    expect(yc_resume(descend, &copy), YC_NO_MEMORY);
    yc_destroy(descend, &copy);
    yc_destroy(descend, &frame);
    expect(arenas[0].used == 0, 1);

    yc_init(descend, &frame, 50); /* which goes back to the process's */
    expect(yc_resume(descend, &frame), YC_YIELDED);
    yc_destroy(descend, &frame);
}

int main(void) {
    yc_arena none;
    each_has_its_own();
    clones_and_failures();
    yc_set_allocator(yc_arena_init(&none, buffers, 0));
    each_has_its_own();
    yc_set_allocator(NULL);
    return finish();
}
