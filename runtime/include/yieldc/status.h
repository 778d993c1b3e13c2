/* What a resume reports. */
#ifndef YIELDC_STATUS_H
#define YIELDC_STATUS_H

typedef enum yc_status {
    YC_NO_MEMORY = -1,
    YC_DONE = 0,
    YC_YIELDED,
    YC_VALUE,
    YC_WAITING,
    YC_NEEDS_INPUT
} yc_status;

#endif
