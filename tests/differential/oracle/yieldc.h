/* Stands in for yieldc.h to make the oracle: coroutines are ordinary functions, a yield only
 * counts, and yc_init runs the whole program. */
#ifndef ORACLE_YIELDC_H
#define ORACLE_YIELDC_H

#include "tally.h"

typedef enum yc_status { YC_DONE, YC_VALUE } yc_status;

#define YC_GENERATOR(T)
#define yc_yield(...) tally(__VA_ARGS__ + 0)

#define yc_frame(function) int
#define yc_init(function, frame, ...) (*(frame) = function(__VA_ARGS__))
#define yc_next(function, frame, out) YC_DONE
#define yc_destroy(function, frame) ((void)0)
#define yc_result(function, frame, out) (*(out) = *(frame))

#endif
