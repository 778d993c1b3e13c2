// On a fiber, recursion takes nothing from the allocator.
// skip: stackful
#include "check.h"

#include <stdlib.h>

static int budget, live, entered, left;

static void *allocate(void *context, size_t size, size_t align) {
    (void)context, (void)align;
    if (budget-- <= 0)
        return NULL;
    live++;
    void *block = malloc(size);
    fill_with_rubbish(block, size);
    return block;
}

static void release(void *context, void *block, size_t size) {
    (void)context;
    live--;
    fill_with_rubbish(block, size);
    free(block);
}

YC_GENERATOR(int) static int descend(int depth);

YC_GENERATOR(int) static int detour(int depth) {
    entered++;
    yc_defer(left++;);
    return descend(depth);
}

YC_GENERATOR(int) static int descend(int depth) {
    entered++;
    yc_defer(left++;);
    yc_yield(depth);
    return depth == 0 ? 0 : detour(depth - 1) + 1;
}

YC_GENERATOR(int) static int top(int depth) {
    entered++;
    yc_defer(left++;);
    return descend(depth);
}

static yc_status run(int depth) {
    yc_frame(top) frame;
    yc_status status;
    int result = depth;
    yc_init(top, &frame, depth);
    while ((status = yc_resume(top, &frame)) > YC_DONE) {
    }
    budget = 1000;
    expect(yc_resume(top, &frame), status);
    if (status == YC_DONE) {
        yc_result(top, &frame, &result);
        expect(live, 0);
    }
    yc_destroy(top, &frame);
    expect(result, depth);
    expect(live, 0);
    expect(left, entered);
    return status;
}

int main(void) {
    static const yc_allocator counting = {allocate, release, NULL};
    static unsigned char buffer[4096];
    yc_arena arena;
    int allowed = 0;

    yc_set_allocator(&counting);
    do
        budget = allowed++;
    while (run(5) == YC_NO_MEMORY && allowed < 100);
    expect(allowed > 4 && allowed < 100, 1);

    budget = 0;
    const yc_handle none = yc_new(top, 1);
    expect(yc_handle_resume(none), YC_NO_MEMORY);
    yc_handle_destroy(none);

    yc_set_allocator(yc_arena_init(&arena, buffer, sizeof buffer));
    expect(run(10000), YC_NO_MEMORY);
    for (int round = 0; round < 100; round++)
        expect(run(5), YC_DONE);
    expect(arena.used, 0);
    return finish();
}
