// The harness adds -Wc++-compat and -Wdeclaration-after-statement where the input passes them. This
// case names them, so that it fails if its input ever doesn't.
// flags: -std=c99 -pedantic -Werror -Wwrite-strings -Wc++-compat -Wdeclaration-after-statement
#include "check.h"

struct packet {
    int length;
    char bytes[];
};

static int length_of(const struct packet *packet) {
    return packet->length;
}

YC_GENERATOR(int) static int sum_below(int n) {
    int below;
    if (n == 0)
        return 0;
    below = sum_below(n - 1);
    yc_yield(below + n);
    return below + n;
}

YC_GENERATOR(int) static void declares_after_a_field(void) {
    char text[] = "ab";
    const int total = sum_below(2);
    void *untyped = text;
    yc_defer(mark((char *)untyped));
    yc_yield(total);
}

YC_GENERATOR(int) static void holds_a_flexible_array(void) {
    struct packet packet = {4};
    int after[2] = {5, 6};
    yc_yield(length_of(&packet));
    yc_yield(length_of(&packet) + after[1]);
}

YC_GENERATOR(int) static void chooses(int n) {
    const char *word = (n == 1) ? (yc_yield(7), "one") : "other";
    mark(word);
}

YC_GENERATOR(int) static void calls_each(void) {
    chooses(1);
    declares_after_a_field();
    holds_a_flexible_array();
}

YC_GENERATOR(int) __attribute__((deprecated)) void is_deprecated(void);
YC_GENERATOR(int) void is_deprecated(void) {
    yc_yield(1);
}

int main(void) {
    GENERATE(calls_each, "7 one 1 3 3 ab 4 10");
    return finish();
}
