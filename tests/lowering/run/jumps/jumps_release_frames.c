// flags: -std=gnu11
// skip: stackful
// engine: on_a_stack stackful
#include "check.h"
#include "counting_allocator.h"

#include <setjmp.h>
#include <stdlib.h>

/* A chain of handlers, as an interpreter keeps. */
struct handler {
    struct handler *outer;
    jmp_buf buffer;
    volatile int status;
};

struct machine {
    struct handler *handler;
    int pauses_at; /* the depth */
};

#define TRY(handler, action)                                                                       \
    if (_setjmp((handler)->buffer) == 0) {                                                         \
        action                                                                                     \
    }

static void raise_error(struct machine *machine, int status) {
    while (status >= 100 && machine->handler->outer)
        machine->handler = machine->handler->outer;
    machine->handler->status = status;
    _longjmp(machine->handler->buffer, 1);
}

YC_COROUTINE static int protect(struct machine *machine, int levels, int status);

YC_COROUTINE YC_STACKFUL static void on_a_stack(struct machine *machine, int status) {
    char text[40];
    yc_defer(mark("skipped"));
    escape(text);
    yc_yield();
    raise_error(machine, status);
}

YC_COROUTINE static int descend(struct machine *machine, int depth, int levels, int status) {
    if (depth == machine->pauses_at)
        yc_yield();
    if (depth > 0)
        return 1 + descend(machine, depth - 1, levels, status);
    if (levels > 0)
        note(protect(machine, levels - 1, status));
    if (status % 2 != 0)
        on_a_stack(machine, status);
    if (status != 0)
        raise_error(machine, status + 2 * levels);
    return 0;
}

YC_COROUTINE static int protect(struct machine *machine, int levels, int status) {
    struct handler handler;
    handler.status = 0;
    handler.outer = machine->handler;
    machine->handler = &handler;
    TRY(&handler, expect(descend(machine, 40, levels, status), 40););
    machine->handler = handler.outer;
    return handler.status;
}

YC_COROUTINE static void everything(void) {
    struct machine machine = {NULL, 0};
    for (; machine.pauses_at <= 60; machine.pauses_at += 30) {
        note(protect(&machine, 2, 0));
        note(protect(&machine, 2, 10));
        note(protect(&machine, 2, 100));
        note(protect(&machine, 1, 7));
        note(protect(&machine, 1, 101));
        expect_text(take_trace(), "0 0 0 10 12 14 100 7 7 101");
    }
}

/* Its last cleanup frees its frame, where the record of its callees lies. */
YC_COROUTINE static void frees_itself(void *memory) {
    struct machine machine = {NULL, -1};
    jmp_buf unused;
    yc_defer(free(memory));
    if (setjmp(unused) == 0)
        expect(descend(&machine, 40, 0, 0), 40);
}

int main(void) {
    yc_frame(everything) frame;
    yc_status status = YC_NO_MEMORY;
    RUN(everything);

    yc_set_allocator(&counting);
    RUN(everything);
    expect(blocks, 0);
    for (int resumes = suspensions(); resumes >= 0; resumes--) {
        yc_init(everything, &frame);
        for (int i = 0; i < resumes; i++)
            record(yc_resume(everything, &frame), NULL);
        yc_destroy(everything, &frame);
        take_trace();
        expect(blocks, 0);
    }
    for (int limit = 0; status == YC_NO_MEMORY; limit += 37) {
        allowed = limit;
        yc_init(everything, &frame);
        while ((status = yc_resume(everything, &frame)) > YC_DONE) {
        }
        yc_destroy(everything, &frame);
        take_trace();
        expect(blocks, 0);
    }
    yc_set_allocator(NULL);
    {
        yc_frame(frees_itself) *own = (yc_frame(frees_itself) *)malloc(sizeof *own);
        yc_init(frees_itself, own, own);
        expect(yc_resume(frees_itself, own), YC_DONE);
    }
    return finish();
}
