/* A specimen that is called through its prototype. Its checkpoint is what makes it saveable. */
#include <yieldc.h>

YC_GENERATOR(long long) int prototype_only(int *counter) {
    yc_checkpoint("counting");
    yc_yield(++*counter);
    return *counter;
}
