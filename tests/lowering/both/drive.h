/* Drives a generator of int in a way that is both C and C++, and prints its values. */
#ifndef DRIVE_H
#define DRIVE_H

#include <stdio.h>
#include <yieldc.h>

#define DRIVE(function, argument)                                                                  \
    do {                                                                                           \
        yc_frame(function) frame;                                                                  \
        int value = 0;                                                                             \
        yc_init(function, &frame, argument);                                                       \
        printf(#function ":");                                                                     \
        while (yc_next(function, &frame, &value) == YC_VALUE)                                      \
            printf(" %d", value);                                                                  \
        printf("\n");                                                                              \
    } while (0)

#endif
