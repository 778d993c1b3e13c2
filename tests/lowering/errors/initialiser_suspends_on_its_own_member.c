#include <yieldc.h>

YC_COROUTINE int twice(int value);

YC_COROUTINE int reads_too_early(void) {
    // error: read before it is initialised
    int pair[2] = {1, twice(pair[0])};
    return pair[1];
}
