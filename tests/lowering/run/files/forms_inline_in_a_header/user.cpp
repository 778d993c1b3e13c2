// flags: -fno-exceptions -pedantic
// skip: yieldc
#include "meter.h"
#include "meter.yc.h"

long metered_in_cpp() {
    const int start = 3;
    long total = 0;
    yc_frame(meter) frame;
    yc_init(meter, &frame, ONES, 0, &start, false);
    yc_send(meter, &frame, 4);
    yc_close(meter, &frame);
    yc_resume(meter, &frame);
    yc_result(meter, &frame, &total);
    yc_destroy(meter, &frame);
    return total;
}
