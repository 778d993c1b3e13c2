#include <yieldc.h>

YC_COROUTINE static void missing();

yc_handle start() {
    // error: is not defined in this file
    return yc_new(missing);
}
