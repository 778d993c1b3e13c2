#include <yieldc.h>

void ordinary(void) {}

void plain(void) {
    // error: ordinary
    yc_frame(ordinary) frame;
}
