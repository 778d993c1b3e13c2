/* Locks and groups for the tasks of one thread. Waiters are served in order, and a wait that is
 * cancelled takes nothing.
 *
 * Each of these starts as zeros, or from its _INIT. A lock needs no destroying, and must stay where
 * it is until every wait for it has returned. The members are the runtime's. */
#ifndef YIELDC_SYNC_H
#define YIELDC_SYNC_H

#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yc_waiters {
    yc_links queue;
    unsigned scheduler_serial;
} yc_waiters;
#define YC_NO_WAITERS {{NULL, NULL}, 0}

typedef struct yc_mutex {
    yc_waiters waiters;
    yc_task owner;
} yc_mutex;
#define YC_MUTEX_INIT {YC_NO_WAITERS, 0}

/* It is not recursive. The arms of a race exclude one another too. */
#define yc_mutex_lock(mutex) yc_mutex_lock_at(mutex, YC_HERE)
yc_task_status yc_mutex_try_lock(yc_mutex *mutex);
/* YC_TASK_BUSY if it is not locked. A task's end unlocks nothing, so call this from a cleanup. */
yc_task_status yc_mutex_unlock(yc_mutex *mutex);

typedef struct yc_semaphore {
    yc_waiters waiters;
    size_t permits;
} yc_semaphore;
#define YC_SEMAPHORE_INIT(permits) {YC_NO_WAITERS, permits}

#define yc_semaphore_acquire(semaphore) yc_semaphore_acquire_at(semaphore, YC_HERE)
yc_task_status yc_semaphore_try_acquire(yc_semaphore *semaphore);
yc_task_status yc_semaphore_release(yc_semaphore *semaphore);

typedef struct yc_event {
    yc_waiters waiters;
    yc_bool is_set;
} yc_event;
#define YC_EVENT_INIT {YC_NO_WAITERS, 0}

#define yc_event_wait(event) yc_event_wait_at(event, YC_HERE)
/* Ends every wait, and those to come until a reset. A reset takes back no wake. */
yc_task_status yc_event_set(yc_event *event);
void yc_event_reset(yc_event *event);

/* Owns tasks, so that none outlives a scope:
 *
 *     yc_group group = YC_GROUP_INIT;
 *     yc_defer(yc_group_cancel(&group););
 *     yc_group_add(&group, yc_task_spawn_handle(yc_new(serve, client)));
 *     yc_await(yc_group_join(&group));
 *
 * It may be a local on a shared stack. It holds memory until it is cancelled, or a join leaves it
 * empty, and can be used again after that. */
typedef struct yc_group {
    yc_wait *head;
} yc_group;
#define YC_GROUP_INIT {NULL}

/* The task can no longer be joined or detached, and is forgotten when it ends. A `task` of 0 gives
 * YC_TASK_NO_MEMORY. So does having no room for it, and then it is cancelled. */
yc_task_status yc_group_add(yc_group *group, yc_task task);
/* Waits until every member has ended, or one has failed. That gives YC_TASK_NO_MEMORY or rethrows
 * its exception, and leaves the rest running. A group has at most one joiner. */
#define yc_group_join(group) yc_group_join_at(group, YC_HERE)
/* Calls yc_task_stop on each member. */
yc_task_status yc_group_stop(yc_group *group);
/* Cancels the members, oldest first, and drops their failures. One that is running is detached and
 * asked to stop instead, and this then gives YC_TASK_BUSY. */
yc_task_status yc_group_cancel(yc_group *group);

/* What the macros call. */
yc_task_status yc_mutex_lock_at(yc_mutex *mutex, const char *where);
yc_task_status yc_semaphore_acquire_at(yc_semaphore *semaphore, const char *where);
yc_task_status yc_event_wait_at(yc_event *event, const char *where);
yc_task_status yc_group_join_at(yc_group *group, const char *where);

#ifdef __cplusplus
}

extern "C++" {
namespace yc {

/* A group whose scope's end cancels the members that are left. */
class task_group : public yc_group {
public:
    task_group() noexcept : yc_group() {}
    task_group(const task_group &) = delete;
    task_group &operator=(const task_group &) = delete;
    ~task_group() { yc_group_cancel(this); }

    yc_task_status spawn(yc_handle handle) {
        return yc_group_add(this, yc_task_spawn_handle(handle));
    }
};

/* Unlocks, at its scope's end, a mutex that the task has just locked. */
class unlock_guard {
public:
    explicit unlock_guard(yc_mutex &mutex) noexcept : mutex_(&mutex) {}
    unlock_guard(const unlock_guard &) = delete;
    unlock_guard &operator=(const unlock_guard &) = delete;
    ~unlock_guard() { yc_mutex_unlock(mutex_); }

private:
    yc_mutex *mutex_;
};

} // namespace yc
}
#endif

#endif
