/* Allocated frames, and a race, in the C that every 8-bit compiler has. start.c gives the arena. */
#include "check.h"

YC_GENERATOR(int) static int is_odd(int number);

YC_GENERATOR(int) static int is_even(int number) {
    yc_defer(note(-number));
    yc_yield(number);
    return number == 0 || is_odd(number - 1);
}

YC_GENERATOR(int) static int is_odd(int number) {
    yc_yield();
    return number != 0 && is_even(number - 1);
}

YC_GENERATOR(int) static void mutual(void) {
    note(100 + is_even(4));
}

YC_GENERATOR(int) static long fibonacci(int index) {
    if (index >= 2)
        return fibonacci(index - 1) + fibonacci(index - 2);
    yc_yield();
    return index * 100000L;
}

YC_GENERATOR(int) static void direct(void) {
    const long sum = fibonacci(8);
    note((int)(sum / 100000));
}

YC_GENERATOR(int) static void count_from(int first, int count) {
    yc_defer(mark("end"));
    while (count-- > 0)
        yc_yield(first++);
}

YC_GENERATOR(int) static void racing(void) {
    note(yc_race(count_from(10, 9), count_from(20, 2)));
}

static void copies_go_on_alone(void) {
    static yc_frame(fibonacci) original, copy;
    long results[2];
    yc_init(fibonacci, &original, 6);
    for (int i = 0; i < 3; i++)
        yc_resume(fibonacci, &original);
    expect(yc_clone(fibonacci, &copy, &original), 1);
    while (yc_resume(fibonacci, &copy) > YC_DONE) {
    }
    while (yc_resume(fibonacci, &original) > YC_DONE) {
    }
    yc_result(fibonacci, &copy, &results[0]);
    yc_result(fibonacci, &original, &results[1]);
    expect(results[0] + results[1], 1600000L);
}

/* Apart from main, since their frames would stay on an 8051's small stack. */
static void traces_are_right(void) {
    GENERATE(mutual, "4 2 0 0 -2 -4 101");
    CANCEL(mutual, 3, "| -2 -4");
    GENERATE(direct, "21");
    GENERATE(racing, "10 20 11 21 12 end end 1");
}

int main(void) {
    traces_are_right();
    copies_go_on_alone();
    return finish();
}
