// Wakes from other threads and from interrupts.
//
// A ring touches no task. It sets the bell's flag and, if a scheduler waits for the bell, moves
// that to the scheduler's list and rouses it. The scheduler ends the wait between two rounds. All
// of a bell is read and written under one lock, which on bare metal is the interrupt mask.
#include "wait.h"

using namespace yc::runtime;

namespace {

void deliver_rings(Scheduler &scheduler) {
    const unsigned lock = enter_bells();
    yc_bell *oldest = nullptr;
    while (yc_bell *bell = scheduler.rung) {
        scheduler.rung = bell->next;
        bell->next = oldest;
        oldest = bell;
    }
    __atomic_store_n(&scheduler.has_rings, false, __ATOMIC_RELAXED);
    leave_bells(lock);
    // Until its waiter has left, no ring writes to these members.
    for (; oldest; oldest = oldest->next)
        end_wait(*oldest->waiter, YC_TASK_OK);
}

yc_task_status finish_bell_wait(yc_waker *wait, yc_task_status status) {
    auto &bell = *static_cast<yc_bell *>(wait->as.call.object);
    this_scheduler->bell_waits--;
    const unsigned lock = enter_bells();
    bell.is_rung = false;
    bell.waiter = nullptr;
    leave_bells(lock);
    return status;
}

void cancel_bell_wait(yc_waker *wait, yc_bool /*was_woken*/) {
    auto &bell = *static_cast<yc_bell *>(wait->as.call.object);
    Scheduler &scheduler = *this_scheduler;
    scheduler.bell_waits--;
    const unsigned lock = enter_bells();
    if (bell.waiter == wait) { // unless it was a local of `main`, which has returned
        yc_bell **link = &scheduler.rung;
        while (!bell.scheduler && *link && *link != &bell)
            link = &(*link)->next;
        if (*link == &bell)
            *link = bell.next;
        bell.scheduler = nullptr;
        bell.waiter = nullptr;
    }
    leave_bells(lock);
}

const yc_waker_type waiting_for_bell = {"waiting for a bell", finish_bell_wait, cancel_bell_wait};

// Under the lock. YC_TASK_NOT_READY if the caller must wait.
yc_task_status take_ring(yc_bell &bell) {
    if (bell.waiter)
        return YC_TASK_BUSY;
    const bool was_rung = bell.is_rung;
    bell.is_rung = false;
    return was_rung ? YC_TASK_OK : YC_TASK_NOT_READY;
}

} // namespace

void yc_bell_ring(yc_bell *bell) {
    const unsigned lock = enter_bells();
    bell->is_rung = true;
    if (auto *scheduler = static_cast<Scheduler *>(bell->scheduler)) {
        bell->scheduler = nullptr;
        bell->next = scheduler->rung;
        scheduler->rung = bell;
        __atomic_store_n(&scheduler->has_rings, true, __ATOMIC_RELAXED);
        scheduler->rouse();
    }
    leave_bells(lock);
}

yc_task_status yc_bell_wait_at(yc_bell *bell, const char *where) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return YC_TASK_NO_MEMORY;
    const WaitCall call = {wait_kind::bell, bell, nullptr, where};
    yc_task_status status = YC_TASK_OK;
    if (has_early_answer(*scheduler, call, status))
        return status;
    // This may cancel an earlier wait, for which it would take the lock.
    const yc_task_status refusal = check_may_wait(*scheduler);
    const unsigned lock = enter_bells();
    yc_wait *wait = nullptr;
    if ((status = take_ring(*bell)) == YC_TASK_NOT_READY && (status = refusal) == YC_TASK_OK &&
        (wait = open_wait(*scheduler, call, status))) {
        bell->waiter = wait;
        bell->scheduler = scheduler;
    }
    leave_bells(lock);
    if (!wait)
        return status;
    wait->as.call.type = &waiting_for_bell;
    scheduler->deliver_rings = deliver_rings;
    scheduler->bell_waits++;
    return await_outcome(*wait);
}
