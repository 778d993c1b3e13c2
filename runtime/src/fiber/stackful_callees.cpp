// The lowered coroutines that a stackful one calls: running them to their end, and releasing those
// that a longjmp leaves.
#define YC_DEFINES_ARM_HOOKS // and those of detail/jumps.h
#include "../platform/heap.h"
#include "checked_switch.h"
#include "stackful.h"

using namespace yc::runtime;

namespace {

struct Awaited {
    const yc_type *type;
    void *frame;
    void (*release)(void *);
    yc_chain chain;
};

void cancel_awaited(void *pointer) {
    auto &awaited = *static_cast<Awaited *>(pointer);
    yc_unwind(&awaited.chain);
    if (awaited.type->cancel)
        awaited.type->cancel(awaited.frame);
    if (awaited.release)
        awaited.release(awaited.frame);
}

// A longjmp may wipe out the stack, so what it has to release is noted on the heap. These records
// are a list, which starts at `busy_callee`.
struct KeptAwaited {
    yc_type label; // only a name; that it has no step tells it from a real type
    const yc_type *outer;
    Awaited awaited;
};

bool has_met_setjmp = false; // other programs save that allocation

KeptAwaited *as_kept(const yc_type *busy_callee) {
    return busy_callee && !busy_callee->step
               ? reinterpret_cast<KeptAwaited *>(const_cast<yc_type *>(busy_callee))
               : nullptr;
}

// Null without memory.
KeptAwaited *keep(const Awaited &awaited, const yc_type *outer) {
    auto *kept =
        static_cast<KeptAwaited *>(yc_heap_allocate(sizeof(KeptAwaited), alignof(KeptAwaited)));
    if (kept) {
        *kept = {{}, outer, awaited};
        kept->label.name = awaited.type->name;
    }
    return kept;
}

void cancel_kept(void *pointer) {
    cancel_awaited(&static_cast<KeptAwaited *>(pointer)->awaited);
    yc_heap_release(pointer);
}

// Like longjmp, it runs no cleanup.
void release_callees(yc_stackful &coroutine, const yc_type *remaining) {
    KeptAwaited *kept = as_kept(coroutine.busy_callee);
    while (kept && &kept->label != remaining) {
        Awaited &awaited = kept->awaited;
        while (awaited.chain.innermost)
            yc_pop_any(&awaited.chain, nullptr);
        if (awaited.release)
            awaited.release(awaited.frame);
        KeptAwaited *outer = as_kept(kept->outer);
        yc_heap_release(kept);
        kept = outer;
    }
    coroutine.busy_callee = remaining;
}

// Whether abandoning it could skip a cleanup, or leak a frame.
bool needs_cancelling(const Awaited &awaited) {
    return awaited.type->cancel || awaited.type->chain_offset || awaited.release;
}

} // namespace

void yc_stackful_await(const yc_type *type, void *frame, void (*release)(void *)) {
    Awaited awaited{type, frame, release, {nullptr, nullptr}};
    yc_stackful &coroutine = need_innermost();
    yc_callees_io room;
    yc_io &io = *yc_stackful_callees_io(&room);
    io.chain = &awaited.chain;
    const yc_type *const outer_callee = coroutine.busy_callee;
    const yc_type *const busy_callee =
        needs_cancelling(awaited) && !as_kept(outer_callee) ? type : outer_callee;
    KeptAwaited *kept = nullptr;
    bool may_need_keeping = __atomic_load_n(&has_met_setjmp, __ATOMIC_RELAXED);
    for (;;) {
        coroutine.busy_callee = kept ? &kept->label : busy_callee;
        // Until it has an allocated frame, a jump has nothing to release.
        yc_status status = may_need_keeping && !release ? type->step(frame, &io) : YC_CALLING;
        if (status == YC_CALLING && may_need_keeping) {
            may_need_keeping = false;
            kept = keep(awaited, outer_callee);
            if (kept) {
                io.chain = &kept->awaited.chain;
                coroutine.busy_callee = &kept->label;
            }
        }
        if (status == YC_CALLING)
            status = yc_run(type->step, frame, &io);
        coroutine.busy_callee = outer_callee;
        if (status == YC_DONE)
            break;
        // Guarded only while suspended: an exception from a step must not leave the guard behind.
        yc_guard guard = kept ? yc_guard{coroutine.cleanups, cancel_kept, kept}
                              : yc_guard{coroutine.cleanups, cancel_awaited, &awaited};
        coroutine.cleanups = &guard;
        if (status < 0)
            yc_stackful_fail(status);
        yc_stackful_suspend(status);
        coroutine.cleanups = guard.outer;
    }
    if (kept)
        yc_heap_release(kept);
}

void yc_note_setjmp(yc_landing *landing) {
    if (!__atomic_load_n(&has_met_setjmp, __ATOMIC_RELAXED))
        __atomic_store_n(&has_met_setjmp, true, __ATOMIC_RELAXED);
    const Engine *engine = this_engine;
    Fiber *fiber = engine && engine->is_in_fiber() ? &engine->running() : nullptr;
    const yc_stackful *coroutine = innermost();
    *landing = {fiber, fiber ? fiber->cleanups : nullptr,
                coroutine ? coroutine->busy_callee : nullptr};
}

// The jump has changed stacks already. The coroutines that it has left end without their cleanups.
void yc_note_longjmp(const yc_landing *landing) {
    Engine *engine = this_engine;
    if (!engine)
        return;
    Fiber &home = landing->fiber ? *static_cast<Fiber *>(landing->fiber) : engine->thread;
    for (const Fiber *left = &engine->running(); left != &home; left = left->resumer)
        if (left->role != Role::coroutine || left->displacing)
            fatal("yieldc", "a longjmp has left a fiber, or a stack that another coroutine lent");
    if (engine->checked && &engine->running() != &home)
        finish_checked_jump(*engine, home);
    while (&engine->running() != &home) {
        Fiber &left = engine->running();
        engine->current = left.resumer;
        release_callees(static_cast<yc_stackful &>(left), nullptr);
        free_fiber(*engine, left);
        yc_heap_release(&left);
    }
    home.cleanups = static_cast<yc_guard *>(landing->guards);
    if (yc_stackful *coroutine = innermost())
        release_callees(*coroutine, landing->busy_callee);
}
