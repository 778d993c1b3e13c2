// A frame on the shared stack must stay on one thread.
// flags: -std=c11 -pedantic -pthread
// skip: tcc stackful
#include "check.h"

#include <errno.h>
#include <pthread.h>

static _Thread_local int identity;

YC_GENERATOR(int) static void traveller(void) {
    static _Thread_local int visits;
    for (;;) {
        errno = 0;
        yc_yield(100 * identity + ++visits);
        expect(errno, identity);
    }
}

static yc_frame(traveller) frame;

static void *resume_as(void *number) {
    int value = 0;
    identity = *(int *)number;
    errno = identity;
    record(yc_next(traveller, &frame, &value), &value);
    return NULL;
}

int main(void) {
    for (int number = 1; number <= 4; number++) {
        pthread_t thread;
        if (number % 2) {
            resume_as(&number);
        } else {
            expect(pthread_create(&thread, NULL, resume_as, &number), 0);
            pthread_join(thread, NULL);
        }
    }
    yc_destroy(traveller, &frame);
    expect_text(take_trace(), "101 201 302 401");
    return finish();
}
