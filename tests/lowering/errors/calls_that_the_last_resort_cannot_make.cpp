// options: --engine=stackful
#include <yieldc.h>

struct Stream {
    YC_COROUTINE int *begin();
    int *end();
};

YC_COROUTINE void over_another_files_range(Stream &stream) {
    // error: calls 'Stream::begin' of another file without naming it
    for (int &each : stream)
        each++;
}

struct Sealed {
    YC_COROUTINE int *begin() noexcept {
        yc_yield();
        return nullptr;
    }
    int *end();
};

YC_COROUTINE void through_noexcept(Sealed &sealed) {
    // error: cancelled by an exception, which can't leave 'Sealed::begin'
    for (int &each : sealed)
        each++;
}
