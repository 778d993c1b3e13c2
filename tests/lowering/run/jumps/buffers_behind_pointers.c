// flags: -std=gnu11
// engine: frees_before_it_yields stackful
// engine: lands_on_a_stack stackful
// engine: fails_on_a_stack stackful
#include "check.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

struct decoder {
    int rows;
    jmp_buf on_error;
};

static int lookups;

static jmp_buf *buffer_of(struct decoder *decoder) {
    lookups++;
    return &((struct decoder *)escape(decoder))->on_error;
}

static void read_row(struct decoder *decoder) {
    if (++((struct decoder *)escape(decoder))->rows == 3)
        longjmp(decoder->on_error, 1);
}

static void destroy(struct decoder **decoder) {
    free(*(struct decoder **)escape(decoder));
    *decoder = NULL;
}

YC_GENERATOR(int) static void decodes(void) {
    struct decoder *decoder = (struct decoder *)calloc(1, sizeof *decoder);
    if (setjmp(*buffer_of(decoder))) {
        yc_yield(-decoder->rows);
        destroy(&decoder);
        return;
    }
    for (int row = 0; row < 9; row++) {
        read_row(decoder);
        yc_yield(row);
    }
    destroy(&decoder);
}

// may-warn: calls setjmp, and suspends after 'destroy' may have freed the buffer with 'decoder'
YC_GENERATOR(int) static void frees_before_it_yields(void) {
    struct decoder *decoder = (struct decoder *)calloc(1, sizeof *decoder);
    if (setjmp(decoder->on_error) == 0)
        for (;;)
            read_row(decoder);
    destroy(&decoder);
    yc_yield(1);
}

static void block(int how, int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(how, &set, NULL);
}

static int is_blocked(int number) {
    sigset_t set;
    sigprocmask(SIG_BLOCK, NULL, &set);
    return sigismember(&set, number);
}

YC_GENERATOR(int) static void restores_the_first_mask(void) {
    static sigjmp_buf handler;
    for (volatile int saves = 1; saves >= 0; saves--) {
        if (sigsetjmp(handler, saves) == 0) {
            block(SIG_BLOCK, SIGUSR1);
            yc_yield();
            siglongjmp(handler, 1);
        }
        yc_yield(is_blocked(SIGUSR1));
    }
    block(SIG_UNBLOCK, SIGUSR1);
}

YC_COROUTINE YC_STACKFUL static void fails_on_a_stack(jmp_buf *handler) {
    yc_defer(mark("skipped"));
    yc_yield();
    longjmp(*handler, 1);
}

YC_COROUTINE static void passes_it_on(jmp_buf *handler) {
    fails_on_a_stack(handler);
}

/* The first jump leaves a guard on this stack, and the second a stack of its own. */
YC_COROUTINE YC_STACKFUL static void lands_on_a_stack(void) {
    jmp_buf handler;
    yc_defer(mark("own"));
    if (setjmp(handler) == 0) {
        yc_defer(mark("skipped"));
        fails_on_a_stack(&handler);
    }
    yc_yield();
    if (setjmp(handler) == 0)
        passes_it_on(&handler);
    yc_yield();
}

int main(void) {
    GENERATE(decodes, "0 1 -3");
    expect(lookups, 1);
    GENERATE(frees_before_it_yields, "1");
    GENERATE(restores_the_first_mask, "0 1");
    RUN(lands_on_a_stack);
    expect_text(take_trace(), "own");
    CANCEL(lands_on_a_stack, 2, "| own");
    CANCEL(lands_on_a_stack, 4, "| own");
    return finish();
}
