#include "meter.h"

YC_RECEIVER(short) long meter(const enum unit unit, int unused, const int start[], bool new) {
    long total = start[0];
    (void)unused;
    for (short value; yc_receive(&value);)
        total += value * (int)unit;
    return new ? -total : total;
}
