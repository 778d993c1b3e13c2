/* Fibers of both kinds resume, destroy and replace one another at random, at random depths, and
 * check their locals after every switch. With an argument, signals arrive all the while and walk
 * the stack. */
#include <yieldc/fiber.h>

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#ifndef _WIN32
#include <execinfo.h>
#endif

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

enum { FIBER_COUNT = 24, LEAST_TURNS = 20000, LEAST_SIGNALS = 2000 };

static yc_fiber *fibers[FIBER_COUNT];
static long turns, pending_cleanups;
static uintptr_t in_flight; /* the value of the switch under way */
static volatile sig_atomic_t signals;

static unsigned pick(unsigned count) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % count;
}

static void *send_off(void) {
    in_flight = pick(1000000);
    return (void *)in_flight;
}

static void *wander(void *unused);

static void disturb_another(void) {
    yc_fiber **slot = &fibers[pick(FIBER_COUNT)];
    if (!*slot)
        *slot = pick(4) ? yc_fiber_create(wander, NULL) : yc_fiber_create_private(wander, NULL, 0);
    CHECK(*slot);
    const yc_fiber_state state = yc_fiber_state_of(*slot);
    if (state == YC_FIBER_STATE_RUNNING) {
        CHECK(yc_fiber_resume(*slot, NULL, NULL) == YC_FIBER_BUSY);
    } else if (state == YC_FIBER_STATE_DONE || pick(20) == 0) {
        CHECK(yc_fiber_destroy(*slot) == YC_FIBER_OK);
        *slot = NULL;
    } else {
        void *value = NULL;
        turns++;
        CHECK(yc_fiber_resume(*slot, send_off(), &value) >= 0);
        CHECK((uintptr_t)value == in_flight);
    }
}

/* Holds more values across the switch than either CPU has registers to preserve. */
static void switch_away(void) {
    static volatile unsigned one = 1;
    const unsigned seed = pick(1000);
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10)
#define HOLD(n)                                                                                    \
    const unsigned whole##n = seed * one + (n);                                                    \
    const double real##n = seed * one + (n) + 0.5;
#define VERIFY(n) CHECK(whole##n == seed * one + (n) && real##n == seed * one + (n) + 0.5);
    EACH(HOLD)
    void *value = NULL;
    if (pick(3) == 0) {
        disturb_another();
    } else {
        CHECK(yc_fiber_yield(send_off(), &value) == YC_FIBER_OK);
        CHECK((uintptr_t)value == in_flight);
    }
    EACH(VERIFY)
}

static void on_cancel(void *local) {
    CHECK(*(int *)local == 42);
    pending_cleanups--;
}

static void descend(unsigned depth) {
    const size_t size = 1 + (pick(8) ? pick(64) : pick(3000));
    const unsigned char filling = (unsigned char)pick(256);
    unsigned char bytes[size];
    memset(bytes, filling, size);
    __asm__ volatile("" : : "r"(bytes) : "memory");

    int local = 42;
    yc_fiber_cleanup cleanup;
    const int guarded = pick(6) == 0;
    if (guarded) {
        CHECK(yc_fiber_push_cleanup(&cleanup, on_cancel, &local) == YC_FIBER_OK);
        pending_cleanups++;
    }
    for (unsigned steps = pick(5); steps > 0; steps--) {
        if (depth > 0 && pick(2))
            descend(depth - 1);
        else
            switch_away();
    }
    if (guarded) {
        yc_fiber_pop_cleanup(&cleanup);
        pending_cleanups--;
    }
    for (size_t i = 0; i < size; i++)
        CHECK(bytes[i] == filling);
}

static void *wander(void *unused) {
    (void)unused;
    /* A stack that stays this short is copied by other code than a long one. */
    for (unsigned idle = pick(8); idle > 0; idle--)
        yc_fiber_yield(send_off(), NULL);
    descend(6);
    return send_off();
}

#ifdef _WIN32
#define start_signals() abort() /* there are none */
#else
static void walk_stack(int number) {
    (void)number;
    void *frames[16];
    if (backtrace(frames, 16) > 0) /* NOLINT(bugprone-signal-handler): as a profiler does */
        signals++;
}

static void start_signals(void) {
    walk_stack(0); /* the first call loads the unwinder */
    struct sigaction action = {.sa_handler = walk_stack};
    const struct itimerval often = {{0, 100}, {0, 100}};
    CHECK(sigaction(SIGALRM, &action, NULL) == 0 && setitimer(ITIMER_REAL, &often, NULL) == 0);
}
#endif

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1)
        start_signals();
    while (turns < LEAST_TURNS || (argc > 1 && signals < LEAST_SIGNALS))
        disturb_another();
    CHECK(yc_fiber_destroy_all() == YC_FIBER_OK);
    CHECK(pending_cleanups == 0);
    puts("intact");
    return 0;
}
