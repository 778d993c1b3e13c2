// options: --states=dense
// skip: stackful
// frame: three_stops 1
#include "check.h"

#line 70000
YC_COROUTINE static void three_stops(void) {
    yc_yield();
    switch (opaque(1)) {
    case 1:
        yc_yield();
    }
    yc_yield();
}

int main(void) {
    const yc_handle handle = yc_new(three_stops);
    while (yc_handle_resume(handle) != YC_DONE)
        note((int)yc_handle_state(handle));
    expect_text(take_trace(), "1 2 3");
    yc_handle_destroy(handle);
    return finish();
}
