#include <yieldc.h>

YC_COROUTINE void task(int count) {
    switch (count) {
    case 0:;
        yc_defer(count--;);
        // error: yc_defer
    case 1:
        yc_yield();
    }
}
