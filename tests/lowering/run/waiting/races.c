// Arms that need no scheduler need no library either.
// skip: runtime stackful
// frame: two_counters 32
#include "check.h"

YC_COROUTINE static int count(int from, int steps) {
    for (int i = 0; i < steps; i++) {
        note(from + i);
        yc_yield();
    }
    return from;
}

YC_COROUTINE static void ticks(int steps) {
    while (steps-- > 0)
        yc_yield();
}

YC_COROUTINE static void two_counters(void) {
    expect(yc_race(ticks(3), ticks(2)), 1);
}

YC_COROUTINE static void only_the_winner_assigns(void) {
    int left = -1, right = -1;
    expect(yc_race(left = count(10, 3), right = count(20, 1)), 1);
    expect(left, -1);
    expect(right, 20);
    expect(yc_race(left = count(30, 1), right = count(40, 1)), 0);
    expect(left, 30);
    expect(right, 20);
}

YC_COROUTINE static void all_assign(void) {
    int slots[3] = {0, 0, 0}, next = 0;
    long total = 100;
    yc_all(slots[next++] = count(10, 2), slots[next++] = count(20, 1), total += (long)count(3, 0),
           (void)count(4, 0), (ticks(3)));
    expect(slots[0], 20); /* a place is worked out when its arm finishes */
    expect(slots[1], 10);
    expect(total, 103);
}

YC_COROUTINE static void later_arms_may_never_start(void) {
    expect(yc_race(count(note(1), 1), count(note(2), 0), count(note(3), 0)), 1);
}

int main(void) {
    RUN(two_counters);
    expect(suspensions(), 2);
    RUN(only_the_winner_assigns);
    expect_text(take_trace(), "10 20 11 30 40");
    RUN(all_assign);
    expect_text(take_trace(), "10 20 11");
    expect(suspensions(), 3);
    RUN(later_arms_may_never_start);
    expect_text(take_trace(), "1 1 2");
    expect(suspensions(), 0);
    return finish();
}
