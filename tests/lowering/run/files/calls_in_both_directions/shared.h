#ifndef SHARED_H
#define SHARED_H

#include <yieldc.h>

struct outcome {
    double real;
    int steps;
};

YC_GENERATOR(int) struct outcome ping(int depth);
YC_GENERATOR(int) struct outcome pong(int depth, const char *word);
YC_GENERATOR(int) YC_RECEIVER(int) void doubles(void);
YC_GENERATOR(int) void lends(int *address);

#endif
