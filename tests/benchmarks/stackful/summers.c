#include "summers.h"

#include <stdlib.h>
#include <yieldc.h>

YC_COROUTINE YC_SHARED_STACK static int sum(int first, int last) {
    int total = 0;
    for (int i = first; i <= last; i++) {
        total += i;
        yc_yield();
    }
    return total;
}

void *start_summers(size_t count) {
    yc_frame(sum) *frames = malloc(count * sizeof *frames);
    for (size_t i = 0; i < count; i++) {
        if (!frames)
            abort();
        yc_init(sum, &frames[i], 1, 2);
        if (yc_resume(sum, &frames[i]) != YC_YIELDED)
            abort();
    }
    return frames;
}

void destroy_summers(void *summers, size_t count) {
    yc_frame(sum) *frames = summers;
    for (size_t i = 0; i < count; i++)
        yc_destroy(sum, &frames[i]);
    free(frames);
}
