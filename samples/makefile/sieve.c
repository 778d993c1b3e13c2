#include "limit.h"

#include <yieldc.h>

YC_GENERATOR(int) void primes(void) {
    char crossed_out[LIMIT] = {0};
    for (int n = 2; n < LIMIT; n++) {
        if (crossed_out[n])
            continue;
        yc_yield(n);
        for (int multiple = n * n; multiple < LIMIT; multiple += n)
            crossed_out[multiple] = 1;
    }
}
