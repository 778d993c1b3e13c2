// What a lowered yc_await calls. <yieldc/detail/wait.h> has the protocol.
#include "wait.h"

using namespace yc::runtime;

namespace {

// A frame may pass from one task to another while it waits, as when main starts it and then spawns
// it.
[[gnu::noinline]] void adopt_wait(Scheduler &scheduler, yc_wait &wait) {
    Task &self = *scheduler.current;
    if (self.cancelling)
        return;
    detach_wait(scheduler.tasks[static_cast<TaskIndex>(wait.task)], wait);
    attach_wait(self, wait);
    if (wait.kind == wait_kind::join && wait.as.call.type)
        static_cast<Task *>(wait.as.call.object)->joiner = self.index;
}

inline yc_task_status poll_record(yc_wait &wait) {
    Scheduler *scheduler = this_scheduler;
    if (!YC_HAS_LIBC || (scheduler && wait.task != no_task && wait.kind != wait_kind::none)) {
        if (YC_UNLIKELY(wait.task != scheduler->current->index))
            adopt_wait(*scheduler, wait);
        // Main runs the tasks whenever it waits.
        if (YC_UNLIKELY(is_at_rest(*scheduler)) &&
            (is_pending(wait) || wait.kind == wait_kind::turn))
            run_round(*scheduler);
    }
    if (is_pending(wait)) {
        count_pending(wait);
        return YC_TASK_PENDING;
    }
    return wait.kind == wait_kind::none ? YC_TASK_CANCELLED : take_outcome(wait);
}

void drop_stand_in(yc_wait &wait) {
    wait.kind = wait_kind::none;
    release_wait(this_scheduler, *static_cast<yc_wait *>(wait.with.value));
}

[[gnu::noinline]] yc_task_status poll_unknown_record(yc_wait &wait) {
    if (YC_HAS_LIBC && wait.kind == wait_kind::moved) {
        const yc_task_status status = poll_record(in_effect(wait));
        if (status != YC_TASK_PENDING)
            drop_stand_in(wait);
        return status;
    }
    if (wait.kind != wait_kind::loaded) // the task that it waited in has ended
        return YC_TASK_CANCELLED;
    yc_wait_offer(&wait);
    return yc_wait_begin(&wait, yc_task_sleep_at(wait.with.time, wait.where));
}

} // namespace

void yc_wait_offer(yc_wait *wait) {
    wait->kind = wait_kind::offered;
    this_turn.offer = wait;
}

yc_task_status yc_wait_begin(yc_wait *wait, yc_task_status given) {
    if (wait->kind == wait_kind::offered) {
        wait->kind = wait_kind::none;
        this_turn.offer = nullptr;
        if (YC_UNLIKELY(given == YC_TASK_PENDING))
            report_misuse("yieldc",
                          "the call in a yc_await gave YC_TASK_PENDING, but began no wait");
    } else if (YC_UNLIKELY(given != YC_TASK_PENDING)) {
        report_misuse(in_effect(*wait).where,
                      "yieldc: this wait was dropped: it gave YC_TASK_PENDING to a function in a "
                      "yc_await, which must return that status");
    }
    return given;
}

yc_task_status yc_wait_poll(yc_wait *wait) {
    return YC_LIKELY(wait->kind > wait_kind::loaded) ? poll_record(*wait)
                                                     : poll_unknown_record(*wait);
}

void yc_wait_cancel(yc_wait *wait) {
    yc_wait &record = in_effect(*wait);
    if (record.kind > wait_kind::loaded)
        cancel_wait(record);
    else if (this_turn.offer == wait)
        this_turn.offer = nullptr;
    if (&record != wait)
        drop_stand_in(*wait);
    wait->kind = wait_kind::none;
}
