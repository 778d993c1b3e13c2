#include <yieldc.h>

struct Text {
    Text(const char *);
};

YC_COROUTINE void task(const Text &text, const long &count) {
    yc_yield();
    (void)text;
    (void)count;
}

void drive(const Text &text, long count, int narrow) {
    yc_frame(task) frame;
    yc_init(task, &frame, text, count);
    // error: temporary can't be bound.*give it a variable
    yc_init(task, &frame, Text("a"), count);
    // error: temporary can't be bound
    yc_init(task, &frame, text, narrow);
    // error: temporary can't be bound
    frame.init("a", count);
    // error: temporary can't be bound
    yc_frame(task) other(text, 1L);
    // error: temporary can't be bound
    yc_new(task, text, count + 1);
}
