// The waits of a coroutine's task that no yc_await has offered a record for.
//
// Such a call borrows a record and gives YC_TASK_PENDING. The coroutine suspends, and then makes
// the same call again to learn the outcome. That is what yc_task_await does. Each arm of a race can
// have one such wait, which is known by the arm's path from the task.
//
// A lowered coroutine can't be suspended from inside an ordinary function, which may well ignore
// the status:
//
//     static void back_off(void) { yc_task_sleep(SECOND); }       // returns at once
//     YC_COROUTINE void retry(void) { back_off(); try_again(); }
//
// yc_task_await tells the scheduler that it has seen that status. A wait that it has not seen was
// either dropped, or is being repeated by a loop that the user wrote. The first is certain once the
// task goes on without repeating the call, and aborts. Until then the two look alike, and draw a
// warning.
#pragma once

#include "wait.h"

namespace yc {
namespace runtime {

// `is_seen` says that yc_task_await has seen the status, and `has_suspended` that the arm has done
// so since it last made the call.
inline yc_wait_slot &slot_of(yc_wait &repeated) {
    return reinterpret_cast<yc_wait_slot &>(repeated);
}

// A record for the running arm. If null, it has set the scheduler's `refusal`, or found no memory.
YC_OPTIONAL yc_wait *lend_repeated_wait(Scheduler &scheduler);

// On bare metal these functions are linked only if the program uses yc_task_await.
inline bool has_repeated_waits() {
#if YC_HAS_LIBC
    return true;
#else
    return lend_repeated_wait != nullptr;
#endif
}

// Whether the running arm is about to suspend for such a wait.
YC_OPTIONAL bool has_just_waited(const Task &task);

// An arm has stopped running with this status. Drops its wait unless it has suspended for that, and
// tells which. A negative status also stands for an exception.
YC_OPTIONAL bool review_repeated_wait(Scheduler &scheduler, Task &task, yc_status status);
// The same for the task itself, after its turn. Gives the status to go by.
YC_OPTIONAL yc_status review_repeated_waits(Scheduler &scheduler, Task &task, yc_status status,
                                            const void *exception);

} // namespace runtime
} // namespace yc
