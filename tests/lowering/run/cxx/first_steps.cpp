// Optimised, a callee's body has a second copy for its first step. It must stay one function.
#include "check.hpp"

YC_GENERATOR(int) static int count_calls(bool pauses) {
    static int calls;
    if (pauses)
        yc_yield(0);
    return ++calls;
}

YC_GENERATOR(int) static double halve(double value, int pauses) {
    for (; pauses > 0; pauses--)
        yc_yield(pauses);
    return value / 2;
}

#ifdef __x86_64__
#define OTHER_TARGET __attribute__((target("arch=core2")))
#else
#define OTHER_TARGET
#endif

YC_GENERATOR(int) OTHER_TARGET static int on_another_target(int value) {
    const Pinned held('a');
    const int before = count_calls(true);
    yc_yield(value);
    return before + value;
}

YC_GENERATOR(int) static void calls() {
    note(count_calls(false));
    note(count_calls(true));
    note(count_calls(false));
    note(static_cast<int>(halve(halve(28, 0), 2)));
    note(on_another_target(5));
}

int main() {
    GENERATE(calls, "1 0 2 3 2 1 7 +a 0 5 -a 9");
    return finish();
}
