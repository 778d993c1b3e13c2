// flags: -std=gnu11
#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

#define MAX(a, b)                                                                                  \
    ({                                                                                             \
        __typeof__(a) a_ = (a);                                                                    \
        __typeof__(b) b_ = (b);                                                                    \
        a_ > b_ ? a_ : b_;                                                                         \
    })

#define TRY(call)                                                                                  \
    ({                                                                                             \
        int status_ = (call);                                                                      \
        if (status_ < 0)                                                                           \
            return status_;                                                                        \
        status_;                                                                                   \
    })

YC_GENERATOR(int) static void suspend_inside(void) {
    int sum = 100 + ({
        int total = 0;
        for (int i = 1; i <= 2; i++)
            total += echo(i);
        total;
    });
    note(sum);
    note(MAX(echo(3), MAX(echo(4), 1)));
    ({ yc_yield(5); });
    note(opaque(0) && ({ yc_yield(-1); 1; }));
    note(({ struct { int a, b; } pair = {echo(6), 7}; pair; }).b);
    while (({ yc_yield(sum); sum++ < 104; }))
        continue;
}

YC_GENERATOR(int) static int tries(int second) {
    yc_defer(mark("left"););
    const int first = TRY(echo(1));
    return first + TRY(second);
}

YC_GENERATOR(int) static void jump_out(void) {
    note(tries(2));
    note(tries(-2));
    for (int i = 0; i < 4; i = echo(i + 1)) {
        yc_defer(mark("d"););
        note(({
            if (i == 0)
                continue;
            yc_yield(10 * i);
            if (i == 2)
                goto out;
            -i;
        }));
    }
out:
    mark("out");
}

#define RETRY(limit)                                                                               \
    ({                                                                                             \
        __label__ again;                                                                           \
        int count_ = 0;                                                                            \
    again:                                                                                         \
        if (echo(++count_) < (limit))                                                              \
            goto again;                                                                            \
        count_;                                                                                    \
    })

YC_GENERATOR(int) static void local_labels(void) {
    note(RETRY(2));
    note(RETRY(1));
}

YC_GENERATOR(int) static void defers_inside(void) {
    note(({
        int value = 1;
        yc_defer(value = 50; mark("inner"););
        yc_yield(2);
        value;
    }));
}

int main(void) {
    GENERATE(suspend_inside, "1 2 103 3 4 4 5 0 6 7 103 104");
    GENERATE(jump_out, "1 left 3 1 left -2 d 1 10 -1 d 2 20 d out");
    GENERATE(local_labels, "1 2 2 1 1");
    GENERATE(defers_inside, "2 inner 1");
    CANCEL(defers_inside, 1, "| inner");
    return finish();
}
