// skip: stackful
#include "check.h"

#include <stdlib.h>

static yc_handle connection;

YC_COROUTINE static void destroys_itself(void) {
    yc_defer(mark("closed"); yc_handle_destroy(connection));
    yc_yield();
}

YC_COROUTINE static void frees_itself(void *self) {
    yc_defer(mark("freed"); free(self));
    yc_yield();
}

int main(void) {
    static yc_frame(destroys_itself) kept;
    connection = yc_handle_of(destroys_itself, &kept);
    while (yc_resume(destroys_itself, &kept) != YC_DONE) {
    }
    yc_frame(frees_itself) *owned = malloc(sizeof *owned);
    yc_init(frees_itself, owned, owned);
    while (yc_resume(frees_itself, owned) != YC_DONE) {
    }
    expect_text(take_trace(), "closed freed");
    return finish();
}
