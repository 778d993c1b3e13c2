/* Counters: one behind an ordinary function, then several at once on the heap. */
#include <stdio.h>
#include <stdlib.h>
#include <yieldc.h>

YC_GENERATOR(int) static void digits(void) {
    for (int i = 0; i < 10; i++)
        yc_yield(i);
}

/* Gives 0 to 9 over successive calls, and then -1. */
static int function(void) {
    static yc_frame(digits) frame; /* zero-filled, so it needs no yc_init */
    int digit = -1;
    yc_next(digits, &frame, &digit);
    return digit;
}

YC_GENERATOR(int) static void multiples(char name, int step) {
    yc_defer(printf("%c stops\n", name););
    for (int i = 1; i <= 3; i++)
        yc_yield(i * step);
}

enum { COUNTERS = 3 };

static void count_in_turn(yc_frame(multiples) *counters) {
    for (int i = 0; i < COUNTERS; i++)
        yc_init(multiples, &counters[i], (char)('a' + i), i + 1);
    for (int round = 0; round < 4; round++) {
        if (round == 2)
            yc_destroy(multiples, &counters[1]); /* runs its yc_defer */
        for (int i = 0; i < COUNTERS; i++) {
            int value = 0;
            if (yc_next(multiples, &counters[i], &value) == YC_VALUE)
                printf("%c: %d\n", 'a' + i, value);
        }
    }
}

int main(void) {
    for (int digit = function(); digit >= 0; digit = function())
        printf("%d%c", digit, digit < 9 ? ' ' : '\n');

    yc_frame(multiples) *counters = malloc(COUNTERS * sizeof *counters);
    if (!counters)
        return EXIT_FAILURE;
    count_in_turn(counters);
    free(counters);
    return EXIT_SUCCESS;
}
