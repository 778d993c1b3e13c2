// engine: lends stackful
#include "check.h"
#include "shared.h"

/* The other file has a static coroutine of this name too. */
YC_GENERATOR(int) static void helper(long long value) {
    yc_yield((int)-value);
}

YC_GENERATOR(int) struct outcome pong(int depth, const char *word) {
    yc_defer(mark(word););
    helper(depth);
    return depth > 0 ? ping(depth - 1) : (struct outcome){0.5, 0};
}

YC_GENERATOR(int) YC_RECEIVER(int) void doubles(void) {
    for (int value; yc_receive(&value);)
        yc_yield(2 * value);
}

YC_GENERATOR(int) YC_STACKFUL void lends(int *address) {
    yc_yield((*address)++);
}
