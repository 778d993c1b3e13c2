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
    const bool has_yielded = status != YC_WAITING && status != YC_NEEDS_INPUT;
    task.wants_input = !has_yielded && (status == YC_NEEDS_INPUT || this_turn.wants_input);
    if (YC_UNLIKELY(task.wants_input && task.woken)) {
        task.woken = false;
        task.stirred = true;
    }
    if (has_yielded || task.stirred) {
        enqueue(scheduler, task);
    } else if (this_turn.polls || (status == YC_WAITING && this_turn.pending == 0)) {
        task.state = TaskState::polling;
        append_task(scheduler, scheduler.polling, task);
    } else {
        task.state = TaskState::blocked;
    }
}

// Where a handle waits, as far as that is worth the code to tell.
inline unsigned long line_of(const yc_handle &handle) {
    return YC_HAS_LIBC ? yc_handle_state(handle) : *static_cast<unsigned char *>(handle.frame);
}

[[gnu::noinline]] void run_handle(Scheduler &scheduler, Task &task) {
    const yc_handle &handle = scheduler.tasks.handle_of(task);
    const bool is_poll = task.polled;
    const unsigned long line = YC_UNLIKELY(is_poll) ? line_of(handle) : 0;
    task.polled = false;
    task.stirred = false;
    begin_turn(scheduler, task);
    reset_turn(++task.turns);
    void *exception = nullptr;
    yc_status status = scheduler.resume_handle(handle, exception);
    if (YC_HAS_LIBC && YC_UNLIKELY(this_turn.arm_path != 0))
        report_misuse(handle.type->name, "yieldc: a longjmp has left an arm of a yc_race or a "
                                         "yc_all; move its setjmp into that arm");
    if (YC_UNLIKELY(task.has_repeated) &&
        review_repeated_waits(scheduler, task, exception ? YC_NO_MEMORY : status))
        status = YC_WAITING;
    end_turn(scheduler, task);

    if (status > YC_DONE) {
        file_handle(scheduler, task, status);
        if (is_poll && task.state == TaskState::polling && line_of(handle) == line)
            return;
    } else if (status == YC_DONE) {
        finish_task(scheduler, task, exception ? TaskState::threw : TaskState::done, exception);
    } else {
        stop_task(scheduler, task, TaskState::failed);
    }
    scheduler.progressed = true;
}

inline bool round_is_over(const Scheduler &scheduler) {
    return scheduler.round_turns == 0 || scheduler.ready.count == 0;
}

inline void start_round(Scheduler &scheduler) {
    scheduler.poll_now_and_then(scheduler.ready.count);
    if (YC_UNLIKELY(__atomic_load_n(&scheduler.has_rings, __ATOMIC_RELAXED)))
        scheduler.deliver_rings(scheduler);
    scheduler.timers.for_each_due([](yc_wait &wait) {
        end_wait(wait, wait.kind == wait_kind::sleep ? YC_TASK_OK : YC_TASK_TIMED_OUT, nullptr,
                 nullptr);
    });
    while (scheduler.polling.first && scheduler.progressed) {
        Task &task = scheduler.tasks[scheduler.polling.first];
        stir(scheduler, task);
        task.polled = true;
    }
    scheduler.progressed = false;
    scheduler.round_turns = scheduler.ready.count;
}

enum class Goal : bool { one_round, turn_of_main };

yc_task_status run_tasks(Scheduler &scheduler, Goal goal) {
    scheduler.progressed = true;
    if (goal == Goal::one_round) {
        scheduler.poll_now();
        start_round(scheduler);
    }
    for (;;) {
        if (round_is_over(scheduler)) {
            if (goal == Goal::one_round)
                return YC_TASK_OK;
            start_round(scheduler);
        }
        if (scheduler.ready.count == 0) {
            if (!wait_for_work(scheduler, idle_time(scheduler)))
                return YC_TASK_DEADLOCK;
            scheduler.progressed = true;
            continue;
        }
        Task &task = scheduler.tasks[scheduler.ready.first];
        unlink_task(scheduler, scheduler.ready, task);
        scheduler.round_turns--;
        if (is_fiber(task)) {
            if (!scheduler.fibers->run(scheduler, task))
                return YC_TASK_NO_MEMORY;
        } else if (&task != scheduler.main) {
            run_handle(scheduler, task);
        } else {
            task.state = TaskState::running;
            return YC_TASK_OK;
        }
    }
}

yc_task_status run_as_loop(Scheduler &scheduler, Goal goal) {
    yc_turn outer;
    scheduler.is_in_loop = true;
    scheduler.enter_loop(outer);
    const yc_task_status status = run_tasks(scheduler, goal);
    scheduler.is_in_loop = false;
    scheduler.leave_loop(outer);
    return status;
}

} // namespace

void unlist(Scheduler &scheduler, Task &task) {
    if (task.state == TaskState::ready || task.state == TaskState::polling)
        unlink_task(scheduler, task.state == TaskState::ready ? scheduler.ready : scheduler.polling,
                    task);
    task.state = TaskState::running;
}

uint64_t idle_time(Scheduler &scheduler) {
    const bool polling = scheduler.polling.count > 0;
    if (scheduler.ready.count > 0 || (polling && scheduler.progressed))
        return 0;
    const uint64_t until_timer = scheduler.timers.until_next();
    return polling && poll_interval < until_timer ? poll_interval : until_timer;
}

yc_task_status run_until_main(Scheduler &scheduler) {
    const yc_task_status status = run_as_loop(scheduler, Goal::turn_of_main);
    scheduler.announce_work(); // what the last step told another loop is out of date
    return status;
}

bool run_round(Scheduler &scheduler) {
    return run_as_loop(scheduler, Goal::one_round) == YC_TASK_OK;
}

} // namespace runtime
} // namespace yc

using namespace yc::runtime;

yc_task_status yc_scheduler_run(void) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler || scheduler->live == 0)
        return YC_TASK_OK;
    if (!is_at_rest(*scheduler))
        return YC_TASK_BUSY;
    yc_task_status status = YC_TASK_OK;
    yc_wait *wait =
        open_wait(*scheduler, {wait_kind::all_tasks, nullptr, nullptr, nullptr}, status);
    return wait ? await_outcome(*wait) : status;
}

yc_task_status yc_scheduler_step(uint64_t *idle) {
    if (idle)
        *idle = YC_FOREVER;
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (!is_at_rest(*scheduler))
        return YC_TASK_BUSY;
    const bool had_memory = run_round(*scheduler);
    if (idle) {
        *idle =
            __atomic_load_n(&scheduler->has_rings, __ATOMIC_RELAXED) ? 0 : idle_time(*scheduler);
        if (scheduler->has_polled_waits() && *idle > poll_interval)
            *idle = poll_interval;
    }
    if (!had_memory)
        return YC_TASK_NO_MEMORY;
    return scheduler->live > 0 ? YC_TASK_PENDING : YC_TASK_OK;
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
    } else if (status > YC_DONE) { // the race may ask for input all the same
        if (scheduler)
            scheduler->current->stirred = true;
    } else if (YC_UNLIKELY(this_turn.wants_input)) {
        // The arm that wanted it may be gone. The next resume will tell.
        this_turn.wants_input = false;
        this_turn.polls = true;
    }
}
