// engine: locked stackful
// engine: deep stackful
// engine: holds_a_lock stackful
// engine: holds_frames stackful
// engine: stores stackful
// engine: lends private-stack
#include "check.h"

typedef void visitor(int *);
static visitor *hook;

static void walk(int value) {
    hook(&value);
}

YC_GENERATOR(int) static void emit(int *value) {
    yc_yield(*value);
}

YC_COROUTINE YC_STACKFUL static void stores(void) {
    hook = emit;
}

YC_GENERATOR(int) static void between(void) {
    walk(1);
}

// warning: cleanup that may be pending
YC_GENERATOR(int) static void locked(void) {
    static int locks;
    yc_defer(hook = locks++ == 0 ? NULL : hook);
    between();
}

// warning: recurses
YC_GENERATOR(int) static void deep(int depth) {
    depth == 0 ? between() : deep(depth - 1);
}

YC_GENERATOR(int) YC_STACKFUL static void holds_a_lock(void) {
    locked();
}

YC_GENERATOR(int) YC_STACKFUL static void holds_frames(void) {
    deep(3);
}

YC_GENERATOR(int) YC_STACKFUL static void lends(void) {
    walk(2);
}

int main(void) {
    RUN(stores);
    GENERATE(lends, "2");
    CANCEL(holds_frames, 1, "|");
    CANCEL(holds_a_lock, 1, "|");
    expect(hook == NULL, 1);
    return finish();
}
