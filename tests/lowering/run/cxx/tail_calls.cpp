// A tail call of the coroutine itself reuses its frame, unless the caller still has something to do.
// skip: stackful
#include "check.hpp"

struct Pair {
    int first, second;
};

YC_GENERATOR(int) static void swaps(const int first, Pair pair, int left = 1) {
    yc_yield(first);
    if (left-- == 0)
        return;
    return swaps(pair.first, Pair{pair.second, first}, left);
}

YC_GENERATOR(int) static void never_yields(long left, long &sum) {
    switch (left) {
    case 0:
        break;
    default:
        sum += left;
        never_yields(left - 1, sum);
        break;
    }
}

struct Link {
    int value;
    const Link *next;

    YC_GENERATOR(int) void walk(const int &bias) const {
        {
            yc_defer(mark("over"));
            yc_yield(value + bias);
        }
        if (next)
            next->walk(next->value);
    }
};

YC_GENERATOR(int) static void restarts() {
    swaps(1, {2, 3}, 3);
    long sum = 0;
    never_yields(100000, sum);
    yc_yield(sum == 5000050000);
    const Link last{30, nullptr}, middle{20, &last}, first{10, &middle};
    const int bias = 1;
    first.walk(bias);
}

YC_GENERATOR(int) static void with_object(char name) {
    Pinned each(name);
    yc_yield(each.number());
    if (name == 'a')
        with_object('b');
}

YC_GENERATOR(int) static void with_cleanup(int n) {
    yc_defer(note(-n));
    yc_yield(n);
    if (n > 1)
        with_cleanup(n - 1);
}

YC_GENERATOR(int) static void with_handler(int n) {
    yc_yield(n);
    if (n == 0)
        throw 7;
    try {
        with_handler(n - 1);
    } catch (int code) {
        note(code);
    }
}

YC_GENERATOR(int) static void with_reference(const int &outer, int n) {
    int own = n;
    yc_yield(outer);
    if (n > 0)
        with_reference(own, n - 1);
}

YC_GENERATOR(int) static void with_temporary(int n, const int &held = opaque(5)) {
    int own = n * 100;
    yc_yield(own);
    yc_yield(held + own);
    if (n > 0)
        with_temporary(n - 1);
}

YC_GENERATOR(int) static void in_a_loop(int n) {
    for (int i = 0; i < n; i++) {
        yc_yield(n);
        in_a_loop(n - 1);
    }
}

YC_GENERATOR(int) static void recurses() {
    with_object('a');
    with_cleanup(2);
    with_handler(1);
    with_reference(9, 2);
    with_temporary(1, 0);
    in_a_loop(2);
}

int main() {
    {
        Allocations allocations;
        GENERATE(restarts, "1 2 3 1 1 11 over 40 over 60 over");
        CANCEL_EACH(restarts, ", , , , , over, over, over");
        expect(allocations.made, 0);
    }
    GENERATE(recurses, "+a 1 +b 2 -b -a 2 1 -1 -2 1 0 7 9 2 1 100 100 0 5 2 1 2 1");
    return finish();
}
