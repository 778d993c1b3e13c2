// Making a thread's scheduler, and the memory of its waits.
#include "../../platform/memory.h"
#include "../../platform/messages.h"
#include "../wait.h"

#include <new>

namespace yc::runtime {
namespace {

unsigned schedulers_started = 0;

const void *visible_fiber_or_null() {
    const EnginePart *engine = this_thread_parts.engine;
    return engine ? engine->visible_fiber() : nullptr;
}

} // namespace

Scheduler *start_scheduler() {
    std::byte *pages = map_pages(sizeof(Scheduler));
    if (!pages)
        return nullptr;
    Scheduler &scheduler = *new (pages) Scheduler();
    scheduler.serial = __atomic_fetch_add(&schedulers_started, 1, __ATOMIC_RELAXED);
    constexpr std::uint32_t golden_ratio = 0x9E3779B9; // its multiples lie far apart
    scheduler.tasks.open(scheduler.serial * golden_ratio);
    scheduler.main = scheduler.tasks.allocate();
    if (!scheduler.main) {
        free_scheduler(scheduler);
        return nullptr;
    }
    begin_turn(scheduler, *scheduler.main);
    prepare_for_thread_end(scheduler);
    this_scheduler = &scheduler;
    return &scheduler;
}

void free_scheduler(Scheduler &scheduler) {
    if (&scheduler == this_scheduler)
        this_scheduler = nullptr;
    while (yc_wait *wait = scheduler.spare_waits) {
        scheduler.spare_waits = wait->owner.sibling;
        yc_heap_release(wait);
    }
    if (scheduler.has_alarm)
        close_alarm(scheduler.alarm);
    scheduler.tasks.close();
    scheduler.timers.close();
    unmap_pages(&scheduler, sizeof(Scheduler));
}

void Host::enter_loop(yc_turn &outer) {
    is_in_loop = true;
    outer = this_turn;
    reset_turn(0);
    fiber_of_main = visible_fiber_or_null();
    owes_notice = false;
}

void Host::leave_loop(const yc_turn &outer) {
    is_in_loop = false;
    this_turn = outer;
    owes_notice = notify != nullptr;
}

bool Host::is_in_nested_fiber(const Task &task) {
    if (is_fiber(task))
        return fibers->is_nested(static_cast<Scheduler &>(*this), task);
    return visible_fiber_or_null() != fiber_of_main;
}

bool Host::is_on_thread_stack(const void *address) {
    if (!knows_thread_stack) {
        thread_stack = own_stack_bounds();
        knows_thread_stack = true;
    }
    return address >= thread_stack.bottom && address < thread_stack.top;
}

// A record on a shared stack is away while other fibers run. And a frame that the scheduler doesn't
// own may be dropped without being destroyed, as a local of `main` often is.
bool needs_stand_in(Scheduler *scheduler, const yc_wait &wait) {
    if (!this_turn.driver) {
        const Task &self = *scheduler->current;
        if (is_fiber(self) || &self == scheduler->main ||
            (!scheduler->tasks.handle_of(self).release && scheduler->is_on_thread_stack(&wait)))
            return true;
    }
    const EnginePart *engine = this_thread_parts.engine;
    return engine && engine->is_on_shared_stack(&wait);
}

void pass_on_outliving_waits(Scheduler &scheduler, Task &task) {
    const yc_handle &handle = scheduler.tasks.handle_of(task);
    if (!handle.release) // its own waits may have stand-ins, which look like any other frame's
        return;
    for (yc_wait *wait = task.waits, *next = nullptr; wait; wait = next) {
        next = wait->owner.sibling;
        const uintptr_t offset =
            reinterpret_cast<uintptr_t>(wait) - reinterpret_cast<uintptr_t>(handle.frame);
        if (wait->use == wait_use::polled && offset >= handle.type->size)
            move_wait(*wait, task, *scheduler.main);
    }
}

yc_wait *allocate_wait(Scheduler *scheduler) {
    yc_wait *wait = scheduler ? scheduler->spare_waits : nullptr;
    if (!wait)
        return static_cast<yc_wait *>(
            yc_heap_allocate(sizeof(yc_wait_slot), alignof(yc_wait_slot)));
    scheduler->spare_waits = wait->owner.sibling;
    return wait;
}

void release_wait(Scheduler *scheduler, yc_wait &wait) {
    if (!scheduler) {
        yc_heap_release(&wait);
        return;
    }
    wait.owner.sibling = scheduler->spare_waits;
    scheduler->spare_waits = &wait;
}

void Host::warn_of_unseen_wait(const char *site) {
    for (const char *warned : warned_sites)
        if (warned == site)
            return;
    warned_sites[warnings++ % remembered_sites] = site;
    warn(site, "yieldc: warning: this wait gave YC_TASK_PENDING to a coroutine's task outside "
               "yc_task_await. If that status is ignored, the code after the call runs too early");
}

void report_misuse(const char *where, const char *message) {
    fatal(where ? where : "a wait", message);
}

} // namespace yc::runtime
