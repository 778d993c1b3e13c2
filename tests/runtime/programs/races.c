/* Two threads write one variable from inside fibers, after other fibers have left calls behind. */
#include <yieldc/fiber.h>

#include <pthread.h>

static volatile int contested;

static void *bystander(void *unused) {
    yc_fiber_yield(NULL, NULL);
    return unused;
}

static void *culprit(void *unused) {
    contested = 1;
    return unused;
}

static void *run_fibers(void *unused) {
    yc_fiber_resume(yc_fiber_create(bystander, NULL), NULL, NULL);
    yc_fiber_resume(yc_fiber_create(culprit, NULL), NULL, NULL);
    return unused;
}

int main(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_fibers, NULL) != 0)
        return 2;
    run_fibers(NULL);
    return pthread_join(thread, NULL);
}
