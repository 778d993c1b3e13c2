#ifndef METER_H
#define METER_H

#include <stdbool.h>
#include <yieldc.h>

#ifdef __cplusplus
extern "C" {
#endif

enum unit { ONES = 1, TENS = 10 };

YC_RECEIVER(short) long meter(enum unit unit, int unused, const int start[], bool negates);

long metered_in_cpp(void);

#ifdef __cplusplus
}
#endif

#endif
