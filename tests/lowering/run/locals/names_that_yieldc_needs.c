#include "check.h"

// warning: needs the name 'yc_clone_counts' for the coroutine 'counts'
int yc_clone_counts = 1;

// warning: needs the name 'yc_can_clone_counts'
#define yc_can_clone_counts 2

static int yc_step_counts = 3; // the generated function gives way to this one

// warning: 'yc_handle_state' hides a name
YC_GENERATOR(int) static void counts(void) {
    int yc_handle_state = 4;
    yc_yield(yc_clone_counts + yc_can_clone_counts + yc_step_counts + yc_handle_state);
}

int main(void) {
    GENERATE(counts, "10");
    return finish();
}
