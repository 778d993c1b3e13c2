#include "check.h"

static yc_handle self;

static int completes_at_once(int value) {
    return yc_handle_send(self, &value);
}

YC_RECEIVER(int) static void reader(void) {
    int value = 0;
    yc_receive(&value);
    note(value);
    expect(completes_at_once(5), 1);
    expect(completes_at_once(6), 0);
    yc_receive(&value);
    note(value);
}

int main(void) {
    self = yc_new(reader);
    completes_at_once(7);
    expect(yc_handle_resume(self), YC_DONE);
    expect_text(take_trace(), "7 5");
    yc_handle_destroy(self);
    return finish();
}
