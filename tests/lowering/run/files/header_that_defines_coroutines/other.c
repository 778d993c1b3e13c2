#include "range.h"

int sum_below(int limit) {
    yc_frame(range) frame;
    int value = 0, sum = 0;
    yc_init(range, &frame, 0, limit);
    while (yc_next(range, &frame, &value) == YC_VALUE)
        sum += value;
    return sum;
}
