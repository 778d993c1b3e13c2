/* This file only drives a coroutine, so it needs the generated header but no lowering. */
#include "sieve.yc.h"

#include <stdio.h>

int main(void) {
    yc_frame(primes) frame;
    int prime = 0;
    yc_init(primes, &frame);
    while (yc_next(primes, &frame, &prime) == YC_VALUE)
        printf("%d ", prime);
    putchar('\n');
    return 0;
}
