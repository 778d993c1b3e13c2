/* The assembler would refuse a second copy of the name. */
// On a stack the body is an ordinary function, which an optimiser is free to copy.
// skip: stackful
#include "check.h"

YC_GENERATOR(int) static int counts_to(int end) {
    int count = 0;
    while (count < end) {
        __asm__ volatile("named_place: nop");
        if (++count == 2)
            yc_yield(count);
    }
    return count;
}

YC_GENERATOR(int) static void all(void) {
    yc_yield(counts_to(1));
    yc_yield(counts_to(3));
}

int main(void) {
    GENERATE(all, "1 2 3");
    return finish();
}
