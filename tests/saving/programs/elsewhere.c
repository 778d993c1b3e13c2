/* Specimens that are called through a generated header. */
#include <yieldc/archive.h>

YC_GENERATOR(long long) static int nested(int depth, const int *shared) {
    yc_yield(depth + *shared);
    return depth > 0 ? depth + nested(depth - 1, shared) : 0;
}

YC_GENERATOR(long long) int elsewhere(int depth, int *shared) {
    int own = *shared + 1;
    return nested(depth, &own);
}
