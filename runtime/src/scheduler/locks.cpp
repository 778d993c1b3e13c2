// Mutexes, semaphores and events.
//
// What is released goes straight to the first waiter, so that no later task can take it meanwhile.
// If that wait is cancelled before it goes on, it is released again.
#include "wait.h"

using namespace yc::runtime;

namespace {

// A lock belongs to a thread only while it has waiters.
bool is_foreign(const yc_waiters &waiters) {
    return YC_HAS_LIBC && first_in(waiters.queue) &&
           (!this_scheduler || this_scheduler->serial != waiters.scheduler_serial);
}

// `take` gives YC_TASK_NOT_READY if the caller must wait.
template <class Lock>
yc_task_status wait_for_lock(Lock *lock, yc_task_status (*take)(Lock *), unsigned char kind,
                             const char *where) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return YC_TASK_NO_MEMORY;
    const WaitCall call = {kind, lock, lock, where};
    yc_task_status status = YC_TASK_OK;
    if (has_early_answer(*scheduler, call, status) || (status = take(lock)) != YC_TASK_NOT_READY)
        return status;
    yc_wait *wait = open_wait(*scheduler, call, status);
    if (!wait)
        return status;
    lock->waiters.scheduler_serial = scheduler->serial;
    join_queue(lock->waiters.queue, *wait);
    return await_outcome(*wait);
}

void hand_on_mutex(yc_mutex &mutex);

yc_task_status finish_locking(yc_waker *wait, yc_task_status status) {
    static_cast<yc_mutex *>(wait->as.call.object)->owner = id_of(*this_scheduler->current);
    return status;
}

void cancel_locking(yc_waker *wait, yc_bool /*was_woken*/) {
    hand_on_mutex(*static_cast<yc_mutex *>(wait->as.call.object));
}

void cancel_acquiring(yc_waker *wait, yc_bool /*was_woken*/) {
    yc_semaphore_release(static_cast<yc_semaphore *>(wait->as.call.object));
}

const yc_waker_type given_mutex = {nullptr, finish_locking, cancel_locking};
const yc_waker_type given_permit = {nullptr, nullptr, cancel_acquiring};

void hand_on_mutex(yc_mutex &mutex) {
    yc_wait *first = first_in(mutex.waiters.queue);
    mutex.owner = first ? promised_owner : 0;
    if (first)
        grant_wait(*first, YC_TASK_OK, given_mutex, &mutex);
}

// Inside a race the owner may be another arm, which can still unlock it.
yc_task_status lock_unless_own(yc_mutex *mutex) {
    const bool is_own = mutex->owner == id_of(*this_scheduler->current);
    return is_own && !this_turn.offer && this_turn.arm_path == 0 ? YC_TASK_DEADLOCK
                                                                 : yc_mutex_try_lock(mutex);
}

yc_task_status pass_event(yc_event *event) {
    if (is_foreign(event->waiters))
        return YC_TASK_WRONG_THREAD;
    return event->is_set ? YC_TASK_OK : YC_TASK_NOT_READY;
}

} // namespace

yc_task_status yc_mutex_lock_at(yc_mutex *mutex, const char *where) {
    return wait_for_lock(mutex, lock_unless_own, wait_kind::lock, where);
}

yc_task_status yc_mutex_try_lock(yc_mutex *mutex) {
    if (is_foreign(mutex->waiters))
        return YC_TASK_WRONG_THREAD;
    if (mutex->owner)
        return YC_TASK_NOT_READY;
    mutex->owner = yc_task_current();
    return mutex->owner ? YC_TASK_OK : YC_TASK_NO_MEMORY;
}

yc_task_status yc_mutex_unlock(yc_mutex *mutex) {
    if (is_foreign(mutex->waiters))
        return YC_TASK_WRONG_THREAD;
    if (!mutex->owner || mutex->owner == promised_owner)
        return YC_TASK_BUSY;
    hand_on_mutex(*mutex);
    return YC_TASK_OK;
}

yc_task_status yc_semaphore_acquire_at(yc_semaphore *semaphore, const char *where) {
    return wait_for_lock(semaphore, yc_semaphore_try_acquire, wait_kind::acquire, where);
}

yc_task_status yc_semaphore_try_acquire(yc_semaphore *semaphore) {
    if (is_foreign(semaphore->waiters))
        return YC_TASK_WRONG_THREAD;
    if (semaphore->permits == 0)
        return YC_TASK_NOT_READY;
    semaphore->permits--;
    return YC_TASK_OK;
}

yc_task_status yc_semaphore_release(yc_semaphore *semaphore) {
    if (is_foreign(semaphore->waiters))
        return YC_TASK_WRONG_THREAD;
    if (yc_wait *first = first_in(semaphore->waiters.queue))
        grant_wait(*first, YC_TASK_OK, given_permit, semaphore);
    else if (semaphore->permits == static_cast<size_t>(-1))
        return YC_TASK_BUSY;
    else
        semaphore->permits++;
    return YC_TASK_OK;
}

yc_task_status yc_event_wait_at(yc_event *event, const char *where) {
    return wait_for_lock(event, pass_event, wait_kind::event, where);
}

yc_task_status yc_event_set(yc_event *event) {
    if (is_foreign(event->waiters))
        return YC_TASK_WRONG_THREAD;
    event->is_set = true;
    while (yc_wait *first = first_in(event->waiters.queue))
        end_wait(*first, YC_TASK_OK);
    return YC_TASK_OK;
}

void yc_event_reset(yc_event *event) {
    event->is_set = false;
}
