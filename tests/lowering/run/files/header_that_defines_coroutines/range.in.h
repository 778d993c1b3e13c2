#ifndef RANGE_H
#define RANGE_H

#include <yieldc.h>

YC_GENERATOR(int) static inline void range(int lo, int hi) {
    while (lo < hi)
        yc_yield(lo++);
}

YC_GENERATOR(int) static inline void never_used(void) {
    range(0, 1);
}

#endif
