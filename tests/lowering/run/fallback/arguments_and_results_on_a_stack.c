/* A coroutine on a stack keeps no copy of its frame. It must take its arguments at once, and give
 * its result to a frame that has been off its own stack meanwhile. */
// engine: tiny shared-stack
// engine: wide shared-stack
// engine: driver shared-stack
// frame: tiny 24
#include "check.h"

struct wide {
    long double first;
    const int fixed;
    char rest[100];
};

YC_COROUTINE YC_SHARED_STACK static char tiny(char letter, int step) {
    yc_yield();
    return (char)(letter + step);
}

YC_GENERATOR(int) YC_SHARED_STACK static struct wide wide(struct wide value, int last) {
    yc_yield(value.fixed);
    value.first += 1;
    value.rest[99] = (char)last;
    return value;
}

YC_GENERATOR(int) YC_SHARED_STACK static int driver(int seed) {
    const struct wide given = {seed, 7, {1}};
    yc_frame(tiny) small;
    yc_frame(wide) large;
    int fixed = 0;
    char letter = 0;
    struct wide result = {0, 0, {0}};
    yc_init(tiny, &small, 'a', seed);
    yc_init(wide, &large, given, seed);
    expect(yc_resume(tiny, &small), YC_YIELDED);
    expect(yc_next(wide, &large, &fixed), YC_VALUE);
    yc_yield(fixed);
    expect(yc_resume(tiny, &small), YC_DONE);
    expect(yc_resume(wide, &large), YC_DONE);
    yc_result(tiny, &small, &letter);
    yc_result(wide, &large, &result);
    expect(letter, 'a' + seed);
    return (int)result.first + result.fixed + result.rest[0] + result.rest[99];
}

int main(void) {
    yc_frame(driver) frames[3];
    for (int i = 0; i < 3; i++) {
        int fixed = 0;
        yc_init(driver, &frames[i], i);
        expect(yc_next(driver, &frames[i], &fixed), YC_VALUE);
        expect(fixed, 7);
    }
    for (int i = 0; i < 3; i++) {
        int result = 0;
        expect(yc_resume(driver, &frames[i]), YC_DONE);
        yc_result(driver, &frames[i], &result);
        expect(result, 9 + (2 * i));
    }
    return finish();
}
