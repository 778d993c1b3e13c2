// A wait's life, and what a lowered yc_await calls. <yieldc/detail/wait.h> has that protocol.
#include "wait.h"

#include "repeated_waits.h"

namespace yc {
namespace runtime {
namespace {

// Leaves `as.call.type` valid.
inline void leave_queue_or_timers(yc_wait &wait) {
    if (!is_pending(wait) || wait.kind > wait_kind::timed_park)
        return;
    if (!Timers::is_queue && is_timer(wait.kind))
        this_scheduler->timers.remove(wait);
    else
        leave_queue(wait);
    wait.as.call.type = nullptr;
}

[[gnu::always_inline]] inline void undo_wait(yc_wait &wait, yc_task_status status) {
    const bool was_woken = !is_pending(wait);
    leave_queue_or_timers(wait);
    wait.status = static_cast<signed char>(status); // first, so that no wake counts any more
    const yc_waker_type *type = wait.as.call.type;
    if (type && type->cancel)
        type->cancel(&wait, was_woken);
    wait.as.call.type = nullptr;
}

// The record stays readable until the next wait begins.
inline void close_wait(yc_wait &wait) {
    wait.kind = wait_kind::none;
    if (wait.turn == this_turn.number && this_turn.pending > 0)
        this_turn.pending--;
    if (is_driven(wait))
        return;
    Scheduler *scheduler = this_scheduler;
    if (YC_HAS_LIBC && !scheduler)
        report_misuse(wait.where, "yieldc: a coroutine left its thread during this wait");
    Task &task = scheduler->tasks[static_cast<TaskIndex>(wait.task)];
    detach_wait(task, wait);
    if (YC_HAS_LIBC && is_repeated(wait) && &wait != scheduler->own_wait(task))
        release_wait(scheduler, wait);
}

inline yc_task_status block(Scheduler &scheduler, yc_wait &wait) {
    Task &self = *scheduler.current;
    yc_task_status status = YC_TASK_OK;
    do { // since other things may stir it too
        self.state = TaskState::blocked;
        if (!is_pending(wait))
            enqueue(scheduler, self);
        status = is_fiber(self) ? scheduler.fibers->suspend() : run_until_main(scheduler);
    } while (status == YC_TASK_OK && is_pending(wait));
    if (YC_LIKELY(status == YC_TASK_OK))
        return take_outcome(wait);
    if (is_fiber(self))
        unlist(scheduler, self);
    cancel_wait(wait);
    return status;
}

// Main needs no wake for a frame that it drives, so a coroutine's task can have that instead.
inline bool take_from_main(Scheduler &scheduler, yc_wait &wait) {
    return YC_HAS_LIBC && wait.task == scheduler.main->index && !is_fiber(*scheduler.current) &&
           move_wait(wait, *scheduler.main, *scheduler.current);
}

inline yc_task_status poll_record(yc_wait &wait) {
    Scheduler *scheduler = this_scheduler;
    // Main runs the tasks whenever it waits.
    if ((!YC_HAS_LIBC || scheduler) && YC_UNLIKELY(is_at_rest(*scheduler)) &&
        (!YC_HAS_LIBC || (wait.kind > wait_kind::loaded && !is_driven(wait))))
        run_tasks(*scheduler, Goal::one_round);
    if (!is_pending(wait))
        return take_outcome(wait);
    // If the frame has passed to another task, no wake will come for this one, so it must poll.
    if (is_driven(wait) || (YC_HAS_LIBC && !scheduler) || wait.task == scheduler->current->index ||
        take_from_main(*scheduler, wait))
        count_pending(wait);
    return YC_TASK_PENDING;
}

inline bool has_stand_in(const yc_wait &wait) {
    return YC_HAS_LIBC && YC_UNLIKELY(wait.kind == wait_kind::moved);
}

inline void drop_stand_in(yc_wait &wait) {
    wait.kind = wait_kind::none;
    release_wait(this_scheduler, *static_cast<yc_wait *>(wait.with.value));
}

} // namespace

yc_wait *claim_wait(Scheduler &scheduler, unsigned char kind, const char *where) {
    Task &self = *scheduler.current;
    scheduler.refusal = check_caller(scheduler);
    if (scheduler.refusal != YC_TASK_OK)
        return nullptr;
    scheduler.refusal = YC_TASK_NO_MEMORY;
    yc_wait *wait = nullptr;
    if (this_turn.offer) {
        wait = take_offer(&scheduler);
    } else if (is_fiber(self) || &self == scheduler.main) {
        wait = scheduler.own_wait(self);
        wait->use = wait_use::blocking;
    } else if (has_repeated_waits()) {
        wait = lend_repeated_wait(scheduler);
    }
    if (!wait)
        return nullptr;
    start_record(*wait, kind, where);
    attach_wait(self, *wait);
    return wait;
}

yc_task_status await_outcome(yc_wait &wait) {
    if (wait.use == wait_use::blocking)
        return block(*this_scheduler, wait);
    count_pending(wait);
    return YC_TASK_PENDING;
}

yc_task_status take_outcome(yc_wait &wait) {
    if (YC_LIKELY(wait.kind > wait_kind::loaded))
        close_wait(wait);
    const auto status = static_cast<yc_task_status>(wait.status);
    const yc_waker_type *type = wait.as.call.type;
    return type && type->finish ? type->finish(&wait, status) : status;
}

void withdraw_wait(yc_wait &wait, yc_task_status status) {
    undo_wait(wait, status);
}

void cancel_wait(yc_wait &wait) {
    undo_wait(wait, YC_TASK_CANCELLED);
    close_wait(wait);
}

void end_wait(yc_wait &wait, yc_task_status status) {
    leave_queue_or_timers(wait);
    wait.status = static_cast<signed char>(status);
    Scheduler &scheduler = *this_scheduler;
    stir(scheduler, scheduler.tasks[static_cast<TaskIndex>(wait.task)]);
}

} // namespace runtime
} // namespace yc

using namespace yc::runtime;

void yc_wait_offer(yc_wait *wait) {
    wait->kind = wait_kind::offered;
    if (YC_HAS_LIBC)
        wait->owner.sibling = this_turn.offer;
    this_turn.offer = wait;
}

[[gnu::noinline]] yc_task_status yc_wait_begin(yc_wait *wait, yc_task_status given) {
    const yc_wait &record = in_effect(*wait);
    const bool is_open = record.kind > wait_kind::loaded;
    if (!YC_HAS_LIBC || this_turn.offer == wait)
        this_turn.offer = outer_offer(*wait);
    if (given == YC_TASK_PENDING) {
        if (YC_UNLIKELY(!is_open))
            report_misuse("yieldc",
                          "the call in a yc_await gave YC_TASK_PENDING, but began no wait");
        if (YC_UNLIKELY(!is_timer(record.kind) && has_left_stack(this_turn, record.with.value)))
            report_misuse(record.where,
                          "yieldc: this wait was given a local of a function in a yc_await, which "
                          "has returned; make that function a coroutine");
    } else if (YC_UNLIKELY(is_open)) {
        report_misuse(record.where,
                      "yieldc: this wait was dropped: it gave YC_TASK_PENDING to a function in a "
                      "yc_await, which must return that status");
    } else if (has_stand_in(*wait)) {
        drop_stand_in(*wait);
    }
    return given;
}

yc_task_status yc_wait_poll(yc_wait *wait) {
    const bool is_moved = has_stand_in(*wait);
    const yc_task_status status = poll_record(is_moved ? in_effect(*wait) : *wait);
    if (is_moved && status != YC_TASK_PENDING)
        drop_stand_in(*wait);
    return status;
}

void yc_wait_cancel(yc_wait *wait) {
    yc_wait &record = in_effect(*wait);
    if (record.kind > wait_kind::loaded)
        cancel_wait(record);
    else if (YC_HAS_LIBC && this_turn.offer == wait) // the call threw
        this_turn.offer = outer_offer(*wait);
    if (has_stand_in(*wait))
        drop_stand_in(*wait);
}
