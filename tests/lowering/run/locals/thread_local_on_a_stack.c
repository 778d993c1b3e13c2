// flags: -std=c11 -pthread
// skip: tcc stackful
#include "check.h"

#include <errno.h>
#include <pthread.h>

static _Thread_local int identity;

// engine: reads_directly private-stack
// warning: may still see the first thread's value
YC_GENERATOR(int) YC_STACKFUL static void reads_directly(void) {
    int local = 0;
    escape(&local);
    yc_yield(identity);
}

// engine: reads_errno private-stack
// warning: may still see the first thread's value
YC_GENERATOR(int) YC_STACKFUL static void reads_errno(void) {
    int local = 0;
    escape(&local);
    yc_yield(errno = 0);
}

// engine: stays_on_its_thread shared-stack
YC_GENERATOR(int) YC_STACKFUL static void stays_on_its_thread(void) {
    yc_yield(identity);
}

__attribute__((noinline)) static int current_identity(void) {
    return identity;
}

// engine: mended private-stack
YC_GENERATOR(int) YC_STACKFUL static void mended(void) {
    int local = 0;
    escape(&local);
    yc_yield(current_identity());
    yc_yield(current_identity());
}

static yc_frame(mended) frame;

static void *resume_as(void *number) {
    int value = 0;
    identity = *(int *)number;
    record(yc_next(mended, &frame, &value), &value);
    return NULL;
}

int main(void) {
    GENERATE(reads_directly, "0");
    GENERATE(reads_errno, "0");
    GENERATE(stays_on_its_thread, "0");

    pthread_t thread;
    resume_as(&(int){1});
    expect(pthread_create(&thread, NULL, resume_as, &(int){2}), 0);
    pthread_join(thread, NULL);
    yc_destroy(mended, &frame);
    expect_text(take_trace(), "1 2");
    return finish();
}
