#include <yieldc.h>

YC_COROUTINE void elsewhere(void);

void plain(void) {
    // error: header|yc_new
    yc_frame(elsewhere) frame;
}
