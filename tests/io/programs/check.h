/* What the programs in this folder share. */
#ifndef CHECK_H
#define CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define MILLISECOND UINT64_C(1000000)
#define HOUR (3600000 * MILLISECOND)

static inline void check_at(const char *place, int line, const char *text, int holds) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: %s is false\n", place, line, text);
    abort();
}

#define CHECK(...) check_at(__FILE__, __LINE__, #__VA_ARGS__, (__VA_ARGS__) ? 1 : 0)

#endif
