#include "check.h"

#include <stdint.h>
#include <string.h>

struct buffer {
    int size;
    char bytes[8];
};

static int *published;

YC_COROUTINE static void write_later(int *target, int value) {
    yc_yield();
    *target = value;
    yc_yield();
}

/* No local here is named after the suspension: only pointers keep them alive. */
YC_COROUTINE static void reached_only_through_pointers(void) {
    int scalar = 1, array[2] = {2, 3}, behind_integer = 4;
    struct buffer buffer = {5, "six"}, other = {7, ""};
    char text[] = "a,b";
    const int *a = &scalar, *b = array + 1, *c = &other.size, *d = &array[0];
    const char *member = buffer.bytes, *comma = strchr(text, ',');
    const uintptr_t hidden = (uintptr_t)&behind_integer;
    yc_yield();
    {
        int neighbour[16];
        fill_with_rubbish(neighbour, sizeof neighbour);
        yc_yield();
        escape(neighbour);
    }
    expect(*a + *b + *c + *d + *(const int *)hidden, 17);
    expect_text(member, "six");
    expect_text(comma, ",b");
}

YC_COROUTINE static void written_by_a_callee(void) {
    int target = 0;
    const void *before = &target;
    write_later(&target, 5);
    expect(target, 5);
    expect(before == &target, 1);
}

YC_COROUTINE static void taken_late_in_a_loop(void) {
    int *previous = NULL, counter = 0;
    for (int i = 0; i < 3; i++) {
        yc_yield();
        if (previous)
            *previous += 10;
        note(counter);
        previous = &counter;
    }
    expect_text(take_trace(), "0 10 20");
}

YC_GENERATOR(int) static void written_by_the_driver(int parameter) {
    int local = 1;
    published = &local;
    yc_yield(local);
    published = &parameter;
    yc_yield(local);
    yc_yield(parameter);
}

YC_GENERATOR(char *) static void lends_its_buffer(char letter) {
    char buffer[4] = {letter, letter, 0, 0};
    yc_yield(buffer);
    mark(buffer);
}

static void drive_while_pointing_inside(void) {
    yc_frame(written_by_the_driver) frame;
    yc_frame(lends_its_buffer) a, b;
    char *from_a = NULL, *from_b = NULL;
    int value = 0;
    yc_init(written_by_the_driver, &frame, 0);
    yc_init(lends_its_buffer, &a, 'a');
    yc_init(lends_its_buffer, &b, 'b');
    yc_next(lends_its_buffer, &a, &from_a);
    while (record(yc_next(written_by_the_driver, &frame, &value), &value))
        *published += 10;
    yc_next(lends_its_buffer, &b, &from_b);
    from_a[2] = from_b[0];
    from_b[2] = from_a[0];
    yc_resume(lends_its_buffer, &a);
    yc_resume(lends_its_buffer, &b);
    expect_text(take_trace(), "1 11 10 aab bba");
}

/* Storage that siblings share is reached through pointers of different types. */
YC_COROUTINE static void reused_with_another_type(void) {
    for (int round = 0; round < 3; round++) {
        {
            float reals[2] = {1, 2}, *real = escape(reals);
            if (opaque(round) == 1)
                yc_yield();
            real[0] += real[1];
            expect(real[0] == 3, 1);
            real[1] = 9;
        }
        {
            long wholes[1] = {round}, *whole = escape(wholes);
            if (opaque(round) == 2)
                yc_yield();
            expect(*whole, round);
            *whole = -1;
        }
    }
}

YC_GENERATOR(int) static void shares_statics(void) {
    static int calls;
    static int *const address = &calls;
    yc_yield(++calls);
    yc_yield(*address);
}

int main(void) {
    RUN(reached_only_through_pointers);
    RUN(written_by_a_callee);
    RUN(taken_late_in_a_loop);
    RUN(reused_with_another_type);
    drive_while_pointing_inside();
    GENERATE(shares_statics, "1 1");
    GENERATE(shares_statics, "2 2");
    return finish();
}
