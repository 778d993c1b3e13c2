// The forms that only move scalars are inline in the generated header, for C and for C++.
#include "check.h"
#include "meter.h"
#include "meter.yc.h"

YC_RECEIVER(short) static void calls_it(void) {
    const int start = 8;
    note((int)meter(ONES, 0, &start, true));
}

int main(void) {
    const int start = 5;
    long total = 0;
    yc_frame(meter) frame;
    yc_frame(calls_it) caller;

    fill_with_rubbish(&frame, sizeof frame);
    yc_init(meter, &frame, TENS, 99, &start, true);
    expect(yc_resume(meter, &frame), YC_NEEDS_INPUT);
    expect(yc_send(meter, &frame, 2), true);
    expect(yc_send(meter, &frame, 3), false);
    yc_close(meter, &frame);
    expect(yc_resume(meter, &frame), YC_DONE);
    yc_result(meter, &frame, &total);
    expect(total, -25);
    yc_destroy(meter, &frame);

    yc_init(meter, &frame, ONES, 0, &start, false);
    expect(yc_resume(meter, &frame), YC_NEEDS_INPUT);
    yc_destroy(meter, &frame);
    expect(yc_resume(meter, &frame), YC_DONE);

    yc_init(calls_it, &caller);
    yc_close(calls_it, &caller);
    expect(yc_resume(calls_it, &caller), YC_DONE);
    expect_text(take_trace(), "-8");
    expect(metered_in_cpp(), 7);
    return finish();
}
