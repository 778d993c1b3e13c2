#ifndef SHARED_H
#define SHARED_H

#include "check.h"

struct pair {
    int first, second;
};

extern int calls, pause_at;

YC_GENERATOR(int) int by_prototype(int value);
YC_GENERATOR(int) struct pair pair_by_prototype(int depth);
YC_GENERATOR(int) int written_once(int depth);
YC_GENERATOR(int) int back_in_main(int depth);

#endif
