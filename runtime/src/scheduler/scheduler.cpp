// Giving tasks their turns.
//
// A round gives a turn to each task that was ready when it began. Between rounds the scheduler
// looks at the timers, the bells and the conditions.
#define YC_DEFINES_ARM_HOOKS // here, since every program with tasks links this file
#include "scheduler.h"

#include "repeated_waits.h"

namespace yc {
namespace runtime {

YC_THREAD_LOCAL Scheduler *scheduler_of_thread;
YC_THREAD_LOCAL yc_turn turn_of_thread;

namespace {

// Puts a handle that has suspended where it will be found when it can go on.
void file_handle(Scheduler &scheduler, Task &task, yc_status status) {
    const bool wants_input = status == YC_NEEDS_INPUT || this_turn.wants_input;
    task.wants_input = wants_input;
    if (YC_UNLIKELY(wants_input && task.woken)) {
        task.woken = false;
        enqueue(scheduler, task);
    } else if (status < YC_WAITING || task.stirred) {
        enqueue(scheduler, task);
    } else if (this_turn.polls || (status == YC_WAITING && this_turn.pending == 0)) {
        task.state = TaskState::polling;
        scheduler.tasks.push_back(scheduler.polling, task);
    } else {
        task.state = TaskState::blocked;
    }
}

[[gnu::noinline]] void run_handle(Scheduler &scheduler, Task &task) {
    const yc_handle &handle = scheduler.tasks.handle_of(task);
    // A task that goes on to poll has made progress, unless it was polling there already. Bare
    // metal does without that, for a later poll.
    const bool is_poll = !YC_HAS_LIBC || task.polled;
    const unsigned long line = YC_HAS_LIBC && YC_UNLIKELY(is_poll) ? yc_handle_state(handle) : 0;
    if (YC_HAS_LIBC)
        task.polled = false;
    task.stirred = false;
    begin_turn(scheduler, task);
    reset_turn(++task.turns);
    void *exception = nullptr;
    yc_status status = scheduler.resume_handle(handle, exception);
    if (YC_HAS_LIBC && YC_UNLIKELY(this_turn.arm_path != 0))
        report_misuse(handle.type->name, "yieldc: a longjmp has left an arm of a yc_race or a "
                                         "yc_all; move its setjmp into that arm");
    end_turn(scheduler, task);
    if (YC_UNLIKELY(task.has_repeated))
        status = review_repeated_waits(scheduler, task, status, exception);

    if (status > YC_DONE) {
        file_handle(scheduler, task, status);
        if (is_poll && task.state == TaskState::polling &&
            (!YC_HAS_LIBC || yc_handle_state(handle) == line))
            return;
    } else {
        if (YC_UNLIKELY(task.waits) && status == YC_DONE)
            pass_on_outliving_waits(scheduler, task);
        const TaskState ended = exception ? TaskState::threw : TaskState::done;
        finish_task(scheduler, task, status == YC_DONE ? ended : TaskState::failed, exception);
    }
    scheduler.progressed = true;
}

// Until a timer or a condition needs looking at.
[[gnu::always_inline]] inline Span idle_time(Scheduler &scheduler) {
    const bool polling = scheduler.polling.count > 0;
    if (polling && scheduler.progressed)
        return 0;
    const Span until_timer = scheduler.timers.until_next();
    return polling && poll_interval < until_timer ? poll_interval : until_timer;
}

inline void start_round(Scheduler &scheduler) {
    scheduler.poll_now_and_then(scheduler.ready.count);
    if (YC_UNLIKELY(__atomic_load_n(&scheduler.has_rings, __ATOMIC_RELAXED)))
        scheduler.deliver_rings(scheduler);
    scheduler.timers.for_each_due([](yc_wait &wait) {
        end_wait(wait, wait.kind == wait_kind::sleep ? YC_TASK_OK : YC_TASK_TIMED_OUT);
    });
    while (scheduler.polling.first && scheduler.progressed) {
        Task &task = scheduler.tasks.first_of(scheduler.polling);
        stir(scheduler, task);
        if (YC_HAS_LIBC)
            task.polled = true;
    }
    scheduler.progressed = false;
    scheduler.round_turns = scheduler.ready.count;
}

yc_task_status give_turns(Scheduler &scheduler, Goal goal) {
    scheduler.progressed = true;
    if (goal == Goal::one_round) {
        scheduler.poll_now();
        scheduler.round_turns = 0;
    }
    for (bool may_start_round = true;;) {
        if (round_is_over(scheduler)) {
            if (!may_start_round)
                return YC_TASK_OK;
            may_start_round = goal != Goal::one_round;
            start_round(scheduler);
        }
        if (scheduler.ready.count == 0) {
            if (may_start_round && !wait_for_work(scheduler, idle_time(scheduler)))
                return YC_TASK_DEADLOCK;
            scheduler.progressed = may_start_round;
            continue;
        }
        Task &task = scheduler.tasks.first_of(scheduler.ready);
        dequeue(scheduler, task);
        if (is_fiber(task)) {
            if (!scheduler.fibers->run(scheduler, task))
                return YC_TASK_NO_MEMORY;
        } else if (&task != scheduler.main) {
            run_handle(scheduler, task);
        } else {
            return YC_TASK_OK;
        }
    }
}

} // namespace

yc_task_status run_tasks(Scheduler &scheduler, Goal goal) {
    yc_turn outer;
    scheduler.enter_loop(outer);
    const yc_task_status status = give_turns(scheduler, goal);
    if (YC_HAS_FIBERS && status == YC_TASK_NO_MEMORY)
        unlist(scheduler, *scheduler.main);
    scheduler.main->state = TaskState::running;
    scheduler.leave_loop(outer);
    return status;
}

} // namespace runtime
} // namespace yc

using namespace yc::runtime;

yc_task_status yc_scheduler_run(void) {
    Scheduler *scheduler = this_scheduler;
    yc_task_status status = YC_TASK_OK;
    // The last task's end stirs main, but so may other things.
    while (scheduler && scheduler->live > 0 && status == YC_TASK_OK) {
        if (!is_at_rest(*scheduler))
            return YC_TASK_BUSY;
        scheduler->main->state = TaskState::blocked;
        status = run_until_main(*scheduler);
    }
    return status;
}

yc_task_status yc_scheduler_step(uint64_t *idle) {
    if (idle)
        *idle = YC_FOREVER;
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (!is_at_rest(*scheduler))
        return YC_TASK_BUSY;
    const bool had_memory = run_tasks(*scheduler, Goal::one_round) == YC_TASK_OK;
    if (idle) {
        const bool has_work =
            scheduler->ready.count > 0 || __atomic_load_n(&scheduler->has_rings, __ATOMIC_RELAXED);
        const Span time = has_work ? 0 : idle_time(*scheduler);
        if (scheduler->has_polled_waits() && time > poll_interval)
            *idle = poll_interval;
        else if (time != forever)
            *idle = time;
    }
    if (!had_memory)
        return YC_TASK_NO_MEMORY;
    return scheduler->live > 0 ? YC_TASK_PENDING : YC_TASK_OK;
}

void yc_note_condition(void) {
    const Scheduler *scheduler = this_scheduler;
    if (!scheduler || !scheduler->current->has_repeated || !has_just_waited(*scheduler->current))
        this_turn.polls = true;
}

void yc_note_arm_entered(yc_arm *arm, unsigned index) {
    constexpr size_t base = 9; // one more than a race has arms
    arm->outer_path = this_turn.arm_path;
    arm->pending_before = this_turn.pending;
    this_turn.arm_path = this_turn.arm_path * base + index + 1;
}

void yc_note_arm_left(const yc_arm *arm, yc_status status) {
    Scheduler *scheduler = this_scheduler;
    if (scheduler && YC_UNLIKELY(scheduler->current->has_repeated))
        review_repeated_wait(*scheduler, *scheduler->current, status);
    this_turn.arm_path = arm->outer_path;
    if (status == YC_WAITING) {
        if (this_turn.pending <= arm->pending_before)
            this_turn.polls = true;
    } else if (status == YC_NEEDS_INPUT) {
        this_turn.wants_input = true;
    } else if (status > YC_DONE) { // it can go on, whatever the race reports
        this_turn.polls = true;
        if (scheduler)
            scheduler->current->stirred = true;
    } else if (YC_UNLIKELY(this_turn.wants_input)) {
        // The arm that wanted it may be gone. The next resume will tell.
        this_turn.wants_input = false;
        this_turn.polls = true;
    }
}
