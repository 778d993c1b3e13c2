#include <yieldc.h>

struct Stream {
    YC_COROUTINE int *begin();
    int *end();
};

YC_COROUTINE void task(Stream &stream) {
    // error: write the loop with iterators
    for (int &each : stream)
        each++;
}
