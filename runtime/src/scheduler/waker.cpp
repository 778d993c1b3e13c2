// The user's own waiting calls, in a task or under a yc_driver.
#include "wait.h"

using namespace yc::runtime;

namespace {

yc_wait *open_driven_wait(const WaitCall &call, yc_task_status &status) {
    status = YC_TASK_NO_MEMORY;
    yc_wait *wait = take_offer(this_scheduler);
    if (wait) {
        start_record(*wait, call.kind, call.where);
        wait->as.call.object = call.object;
        wait->with.value = call.value;
        wait->task = no_task;
        wait->owner.driver = this_turn.driver;
    }
    return wait;
}

yc_wait *open_task_wait(const WaitCall &call, yc_task_status &status) {
    status = YC_TASK_NO_MEMORY;
    Scheduler *scheduler = need_scheduler();
    if (!scheduler || has_early_answer(*scheduler, call, status))
        return nullptr;
    return open_wait(*scheduler, call, status);
}

} // namespace

yc_waker *yc_waker_open(const yc_waker_type *type, void *object, void *value, const char *where,
                        yc_task_status *status) {
    const WaitCall call = {wait_kind::waker, object, value, where};
    yc_wait *wait = YC_HAS_LIBC && this_turn.driver && this_turn.offer
                        ? open_driven_wait(call, *status)
                        : open_task_wait(call, *status);
    if (wait) {
        wait->as.call.type = type;
        *status = YC_TASK_PENDING;
    }
    return wait;
}

yc_task_status yc_waker_wait(yc_waker *waker) {
    return is_pending(*waker) ? await_outcome(*waker) : take_outcome(*waker);
}

yc_bool yc_waker_is_driven(const yc_waker *waker) {
    return is_driven(*waker);
}

void yc_wake(yc_waker *waker, yc_task_status status) {
    if (!is_pending(*waker))
        return;
    if (status == YC_TASK_PENDING)
        report_misuse(waker->where, "yieldc: yc_wake was given YC_TASK_PENDING for this wait");
    if (is_driven(*waker)) {
        waker->status = static_cast<signed char>(status);
        waker->owner.driver->wake(waker->owner.driver);
        return;
    }
    if (!this_scheduler)
        report_misuse(waker->where, "yieldc: yc_wake was called for this wait from another thread; "
                                    "ring a yc_bell instead");
    end_wait(*waker, status);
}
