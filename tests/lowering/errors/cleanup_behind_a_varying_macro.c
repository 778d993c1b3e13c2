#include <yieldc.h>

#if __GNUC__ >= 5
#define STOP_IF(condition)                                                                         \
    if (condition)                                                                                 \
    return
#else
#define STOP_IF(condition) (void)(condition)
#endif

void release(void);

YC_COROUTINE void holds(int stop) {
    yc_defer(release());
    yc_yield();
    // error: under another compiler may use 'return'
    STOP_IF(stop);
}
