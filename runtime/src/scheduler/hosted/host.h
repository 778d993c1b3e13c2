// What a scheduler is made of where there is a C library. ../bare/host.h has the same names.
#pragma once

#include "../../platform/thread_life.h"
#include "../../platform/threads.h"
#include "../fiber_calls.h"
#include "task_table.h"
#include "timers.h"

// These keep the code small on bare metal.
#define YC_OPTIONAL // a function that is called only if something else links it
#define YC_ONE_COPY // one that is worth inlining only for speed

namespace yc::runtime {

using Span = std::uint64_t; // nanoseconds to idle for

enum class Sleep : std::uint8_t { awake, in_poller, on_alarm };

struct Host : SchedulerPart {
    TaskTable tasks;
    Timers timers;
    unsigned serial; // unique in the process
    const FiberCalls *fibers;
    const void *fiber_of_main; // while it runs the tasks; null outside any
    bool is_in_loop;           // main is running the tasks
    bool has_run_handle;
    yc_wait *spare_waits;

    StackBounds thread_stack;
    bool knows_thread_stack;

    // Other loops. A ring reads these, under the bells' lock.
    yc_poller *poller;
    void (*notify)(void *context);
    void *notify_context;
    Sleep sleep;
    bool has_alarm;
    Alarm alarm;
    // And only this thread these.
    bool owes_notice;
    std::size_t turns_since_poll;

    // So that a wait outside yc_task_await draws its warning once.
    static constexpr std::size_t remembered_sites = 64;
    const char *warned_sites[remembered_sites];
    std::size_t warnings;

    // The record that a task can borrow without any allocation.
    [[nodiscard]] yc_wait *own_wait(const Task &task) const { return &tasks.wait_of(task); }

    // Sets `exception` if the coroutine throws.
    yc_status resume_handle(const yc_handle &handle, void *&exception) {
        const yc_exceptions *exceptions = handle.type->exceptions;
        const yc_status status = exceptions ? exceptions->resume(handle.frame, &exception)
                                            : handle.type->resume(handle.frame, nullptr);
        if (YC_UNLIKELY(!has_run_handle)) {
            has_run_handle = true;
            clean_up_before_thread_locals_die(); // again, for those that this turn has made
        }
        return status;
    }

    // Whether the running task has resumed a plain fiber, which is what runs now.
    bool is_in_nested_fiber(const Task &task);
    bool is_on_thread_stack(const void *address);
    void warn_of_unseen_wait(const char *site);

    // Main begins and ends running the tasks, perhaps in the middle of a coroutine's resume.
    void enter_loop(yc_turn &outer);
    void leave_loop(const yc_turn &outer);

    // Tells another loop that a step is due.
    void announce_work() {
        if (YC_UNLIKELY(owes_notice)) {
            owes_notice = false;
            notify(notify_context);
        }
    }
    // The same from any thread, under the bells' lock. It also ends a sleep.
    void rouse() const;

    [[nodiscard]] bool has_polled_waits() const { return poller && poller->waits > 0; }
    void poll_now() {
        turns_since_poll = 0;
        if (has_polled_waits())
            poller->poll(poller, 0);
    }
    // Between rounds, so that busy tasks don't starve those that the poller would wake.
    void poll_now_and_then(std::size_t ready_tasks) {
        constexpr std::size_t turns_between_polls = 64;
        if (!poller || ready_tasks == 0)
            return;
        if (turns_since_poll >= turns_between_polls)
            poll_now();
        turns_since_poll += ready_tasks;
    }
};

Scheduler *start_scheduler();
void free_scheduler(Scheduler &scheduler);
// Fills in how the scheduler is to end with its thread.
void prepare_for_thread_end(Scheduler &scheduler);

// Idles for at most so long. False if that is for ever, and nothing could end it.
bool wait_for_work(Scheduler &scheduler, Span nanoseconds);

// Whether a record in a frame could be out of reach before its wait is over.
bool needs_stand_in(Scheduler *scheduler, const yc_wait &wait);
// A call has taken the record on offer.
[[gnu::always_inline]] inline void note_stack_depth(yc_turn &turn) {
    turn.deepest = __builtin_frame_address(0);
}

// Whether it lies in the stack that this call used, below that of the running function's caller.
[[gnu::always_inline]] inline bool has_left_stack([[maybe_unused]] const yc_turn &turn,
                                                  [[maybe_unused]] const void *address) {
#if YC_ON_LINUX
    return address >= turn.deepest && address < __builtin_dwarf_cfa();
#else
    return false;
#endif
}

// Gives main the waits of frames that outlive a task, which has just returned or thrown.
void pass_on_outliving_waits(Scheduler &scheduler, Task &task);

// A spare record, or null without memory. It outlives the scheduler unless it is released, and
// stays readable after that for as long as there is one. `scheduler` may be null.
yc_wait *allocate_wait(Scheduler *scheduler);
void release_wait(Scheduler *scheduler, yc_wait &wait);

// What the first gives goes to the second.
inline unsigned enter_bells() {
    lock_bells();
    return 0;
}

inline void leave_bells(unsigned /*lock*/) {
    unlock_bells();
}

// `where` may be null.
[[noreturn, gnu::cold]] void report_misuse(const char *where, const char *message);

} // namespace yc::runtime
