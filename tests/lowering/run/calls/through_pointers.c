#include "check.h"

typedef struct {
    int width, height;
} size;

YC_GENERATOR(int) static int get(int key);
YC_GENERATOR(int) static int set(int key);

static int ping(int key) {
    return -key;
}

/* The table comes before its coroutines. */
static int (*const commands[])(int) = {get, set, ping};

struct operations {
    size (*grow)(size old, const char *why);
    void (*flush)(void);
};

YC_GENERATOR(int) static int get(int key) {
    yc_yield(key);
    return key + 1;
}

YC_GENERATOR(int) static int set(int key) {
    if (key > 0)
        yc_yield(10 * key);
    return key + 2;
}

YC_COROUTINE static size grow(size old, const char *why) {
    yc_defer(mark(why));
    yc_yield();
    old.width *= 2;
    return old;
}

YC_COROUTINE static void flush(void) {
    yc_yield();
}

static int (*choose(int which))(int) {
    return commands[note(which)];
}

YC_GENERATOR(int) static void serve(void) {
    struct operations operations = {grow, NULL}, *const through = &operations;
    const size small = {1, 2};
    int (*const named)(int) = get;
    for (int i = 0; i < 3; i++)
        yc_yield(commands[i](i + 1));
    yc_yield((*choose(1))(named(3)) + 1);
    operations.flush = flush;
    if (through->flush)
        through->flush();
    yc_yield(through->grow(small, "grown").width);
    expect(named == commands[0] && named != commands[1] && operations.flush == flush, 1);
}

YC_COROUTINE static void grows(void) {
    size (*const function)(size, const char *) = grow;
    function((size){1, 1}, "cancelled");
}

int main(void) {
    GENERATE(serve, "1 2 20 4 -3 3 1 40 7 grown 2");
    CANCEL(grows, 1, "| cancelled");
    expect(commands[0] == get, 1);
    return finish();
}
