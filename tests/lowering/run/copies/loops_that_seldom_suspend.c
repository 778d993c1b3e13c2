/* Each loop is run with a suspension at each of its calls in turn, with none and with all. A resume
 * finishes its turn in a second copy of the loop, and must leave that as it would the first. */
#include "check.h"

enum { NEVER = -1, ALWAYS = -2 };

static int calls, pause_at;

YC_GENERATOR(int) static int same(int value) {
    if (calls++ == pause_at || pause_at == ALWAYS)
        yc_yield();
    return value;
}

YC_GENERATOR(int) static void breaks_and_continues(void) {
    for (int i = 0, step = 1; i < 9; i += step) {
        if (same(i) == 1)
            continue;
        if (same(i) == 4)
            break;
        note(i);
    }
}

YC_GENERATOR(int) static void tests_last(void) {
    int i = 0;
    do {
        if (same(++i) % 2)
            continue;
        note(i);
    } while (note(-i) > -3);
    do {
        if (same(++i) == 4)
            continue;
        note(i);
    } while (same(i) < 5);
}

YC_GENERATOR(int) static void nests(void) {
    int row = 0;
    while (same(row) < 2) {
        for (int column = same(0); same(column) < 2; column += same(1)) {
            int depth;
            if (column == row)
                continue;
            for (depth = 0; depth < 2; depth++)
                note((100 * row) + (10 * column) + same(depth));
        }
        row++;
    }
}

YC_GENERATOR(int) static void has_labels(void) {
    for (int i = 0; i < 4; i++) {
        int tries = 0;
    again:
        if (same(tries++) < i % 2)
            goto again;
        if (i == 3)
            goto out;
        note((10 * i) + tries);
    }
out:
    mark("out");
}

YC_GENERATOR(int) static void is_jumped_into(void) {
    int i = 0;
    goto middle;
    while (i < 2) {
        note(same(-i));
    middle:
        note(same(i++));
    }
}

YC_GENERATOR(int) static void lies_in_a_switch(void) {
    int left = 3;
    switch (same(left)) {
    case 0:
        while (left > 0) {
            mark("top");
            /* fall through */
        case 3:
            note(same(left--));
        }
        for (;;) {
            switch (same(left++)) {
            case 0:
                continue;
            default:
                note(same(left));
                break;
            }
            if (left == 3)
                break;
        }
    }
}

YC_GENERATOR(int) static void cleans_up(void) {
    for (int i = 0; i < 3; i++) {
        yc_defer(note(-i));
        if (same(i) == 1)
            continue;
        note(same(i));
    }
}

YC_GENERATOR(int) static void precedes_a_directive(void) {
    int i = 0;
    while (same(i) < 2)
        note(same(i++));
#ifndef NEVER_DEFINED
    while (i < 4)
#ifdef NEVER_DEFINED
        i = 100;
#else
        note(same(i++));
#endif
#endif
    mark("end");
}

#define EACH_WAY(function, trace)                                                                  \
    for (pause_at = ALWAYS, calls = 0; pause_at < calls; pause_at++) {                             \
        calls = 0;                                                                                 \
        RUN(function);                                                                             \
        expect_text(take_trace(), trace);                                                          \
        expect(suspensions(), pause_at == ALWAYS ? calls : pause_at != NEVER);                     \
    }

int main(void) {
    EACH_WAY(breaks_and_continues, "0 2 3")
    EACH_WAY(tests_last, "-1 2 -2 -3 5")
    EACH_WAY(nests, "10 11 100 101")
    EACH_WAY(has_labels, "1 12 21 out")
    EACH_WAY(is_jumped_into, "0 -1 1")
    EACH_WAY(lies_in_a_switch, "3 top 2 top 1 2 3")
    EACH_WAY(cleans_up, "0 0 -1 2 -2")
    EACH_WAY(precedes_a_directive, "0 1 2 3 end")
    return finish();
}
