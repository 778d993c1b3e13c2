/* Two threads write one variable from inside fibers, after other fibers have left calls behind. */
#include <yieldc/fiber.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static volatile int contested;
static atomic_int arrived, written;

static void *bystander(void *unused) {
    yc_fiber_yield(NULL, NULL);
    return unused;
}

static void await_count(atomic_int *count, int least) {
    while (atomic_load_explicit(count, memory_order_relaxed) < least)
        sched_yield();
}

/* The sanitizer can miss two writes at one instant, and a lock in the runtime could order them. So
 * they take turns while both threads are in here, by relaxed counters, which order nothing. */
static void *culprit(void *unused) {
    const int turn = atomic_fetch_add_explicit(&arrived, 1, memory_order_relaxed);
    await_count(&arrived, 2);
    await_count(&written, turn);
    contested = 1;
    atomic_fetch_add_explicit(&written, 1, memory_order_relaxed);
    await_count(&written, 2);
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
