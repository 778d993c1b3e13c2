/* Calls that allocate nest on the native stack until one suspends. Wherever that is, their frames
 * must then be as if each had been pushed on the chain. */
// skip: stackful tcc
// flags: -std=c11 -pedantic
#include "check.h"

#include <stdint.h>

enum { NEVER = -1, DEEP = 70 };

static int calls, pause_at, open_levels;

YC_GENERATOR(int) static void perhaps(void) {
    if (calls++ == pause_at)
        yc_yield();
}

struct sums {
    const int down;
    int up;
};

YC_GENERATOR(int) static struct sums wide(int depth, int *outer);

YC_GENERATOR(int) static double narrow(int depth, int *outer) {
    int mine = depth;
    open_levels++;
    yc_defer(expect(mine % 1000, depth); open_levels--;);
    perhaps();
    *outer += 1000;
    if (depth == 0)
        return 0.5;
    const struct sums below = wide(depth - 1, &mine);
    perhaps();
    return below.down + below.up + (mine - depth == 1000 ? 0.5 : -1e9);
}

YC_GENERATOR(int) static struct sums wide(int depth, int *outer) {
    _Alignas(64) int aligned[3] = {depth};
    expect(is_aligned(escape(aligned), 64), 1);
    *outer += 1000;
    const double below = depth % 3 == 0 ? narrow(depth, aligned) : wide(depth - 1, aligned).up;
    perhaps();
    return (struct sums){aligned[0] - depth - 1000, (int)below + 1};
}

YC_GENERATOR(int) static int twice(void) {
    int first = 0, second = 0;
    const int shallow = (int)narrow(3, &first);
    return shallow + (int)narrow(DEEP, &second) + first + second;
}

YC_GENERATOR(int) static int leaves(int depth) {
    perhaps();
    return depth == 0 ? 1 : leaves(depth - 1) + leaves(depth - 1);
}

static void finishes_or_is_destroyed_anywhere(void) {
    yc_frame(twice) frame;
    int expected = 0, result = 0;
    pause_at = NEVER;
    yc_init(twice, &frame);
    expect(yc_resume(twice, &frame), YC_DONE);
    yc_result(twice, &frame, &expected);
    expect(expected, 2000 + 3 + DEEP);
    for (int all = calls, stop = 0; stop < 2 * all; stop++) {
        pause_at = stop / 2;
        calls = 0;
        fill_with_rubbish(&frame, sizeof frame);
        yc_init(twice, &frame);
        expect(record(yc_resume(twice, &frame), NULL), 1);
        if (stop % 2 == 0) {
            expect(yc_resume(twice, &frame), YC_DONE);
            yc_result(twice, &frame, &result);
            expect(result, expected);
        }
        yc_destroy(twice, &frame);
        expect(open_levels, 0);
    }
}

static void is_cloned_anywhere(void) {
    for (pause_at = 0; pause_at < 63; pause_at++) {
        yc_frame(leaves) frames[2];
        calls = 0;
        yc_init(leaves, &frames[0], 5);
        expect(yc_resume(leaves, &frames[0]), YC_YIELDED);
        expect(yc_clone(leaves, &frames[1], &frames[0]), 1);
        for (int i = 0, result = 0; i < 2; i++) {
            expect(yc_resume(leaves, &frames[i]), YC_DONE);
            yc_result(leaves, &frames[i], &result);
            expect(result, 32);
        }
    }
}

static uintptr_t lowest = UINTPTR_MAX, highest;

static void use_scratch(char *scratch) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    lowest = here < lowest ? here : lowest;
    highest = here > highest ? here : highest;
    scratch[0] = (char)opaque(1);
}

YC_GENERATOR(int) static int has_a_large_local(int depth) {
    int first;
    {
        char scratch[32 * 1024];
        scratch[0] = 0;
        use_scratch(escape(scratch));
        first = scratch[0];
    }
    perhaps();
    return depth == 0 ? 0 : first + has_a_large_local(depth - 1);
}

static void large_locals_do_not_nest(void) {
    yc_frame(has_a_large_local) frame;
    int result = 0;
    pause_at = NEVER;
    yc_init(has_a_large_local, &frame, DEEP);
    expect(yc_resume(has_a_large_local, &frame), YC_DONE);
    yc_result(has_a_large_local, &frame, &result);
    expect(result, DEEP);
    expect(highest - lowest < 3 * 32 * 1024, 1);
}

int main(void) {
    finishes_or_is_destroyed_anywhere();
    is_cloned_anywhere();
    large_locals_do_not_nest();
    return finish();
}
