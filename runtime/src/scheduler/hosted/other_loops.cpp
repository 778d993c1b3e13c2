// Idling, and sharing a thread with another event loop.
#include "../wait.h"

using namespace yc::runtime;

namespace {

// Tells the ringers how to end the sleep. False if a ring has come already.
bool announce_sleep(Scheduler &scheduler, Sleep sleep) {
    lock_bells();
    const bool may_sleep = !scheduler.rung;
    scheduler.sleep = may_sleep ? sleep : Sleep::awake;
    unlock_bells();
    return may_sleep;
}

} // namespace

bool yc::runtime::wait_for_work(Scheduler &scheduler, Span nanoseconds) {
    const bool polls = scheduler.has_polled_waits();
    const bool has_bells = scheduler.bell_waits > 0;
    if (!polls && !has_bells && nanoseconds == YC_FOREVER)
        return false;
    if (has_bells && !polls && !scheduler.has_alarm)
        scheduler.has_alarm = open_alarm(scheduler.alarm);
    const bool can_be_roused = has_bells && (polls || scheduler.has_alarm);
    if (can_be_roused && !announce_sleep(scheduler, polls ? Sleep::in_poller : Sleep::on_alarm))
        return true;
    scheduler.turns_since_poll = 0;
    if (polls)
        scheduler.poller->poll(scheduler.poller, nanoseconds);
    else if (can_be_roused)
        sleep_until_alarm(scheduler.alarm, nanoseconds);
    else
        sleep_thread(has_bells && nanoseconds > poll_interval ? poll_interval : nanoseconds);
    if (can_be_roused)
        announce_sleep(scheduler, Sleep::awake);
    return true;
}

void Host::rouse() const {
    if (sleep == Sleep::in_poller && poller)
        poller->interrupt(poller);
    else if (sleep == Sleep::on_alarm)
        sound_alarm(alarm);
    if (notify)
        notify(notify_context);
}

yc_task_status yc_scheduler_set_notify(void (*notify)(void *), void *context) {
    Scheduler *scheduler = notify ? need_scheduler() : this_scheduler;
    if (!scheduler)
        return notify ? YC_TASK_NO_MEMORY : YC_TASK_OK;
    lock_bells();
    scheduler->notify = notify;
    scheduler->notify_context = context;
    unlock_bells();
    scheduler->owes_notice = notify && !scheduler->is_in_loop;
    return YC_TASK_OK;
}

yc_task_status yc_scheduler_set_poller(yc_poller *poller) {
    Scheduler *scheduler = poller ? need_scheduler() : this_scheduler;
    if (!scheduler)
        return poller ? YC_TASK_NO_MEMORY : YC_TASK_OK;
    if (poller && scheduler->poller && poller != scheduler->poller)
        return YC_TASK_BUSY;
    lock_bells();
    scheduler->poller = poller;
    unlock_bells();
    return YC_TASK_OK;
}

yc_poller *yc_scheduler_poller(void) {
    return this_scheduler ? this_scheduler->poller : nullptr;
}

void yc_driver_enter(yc_driver *driver) {
    driver->outer = this_turn;
    reset_turn(++driver->turns);
    this_turn.driver = driver;
}

yc_bool yc_driver_leave(yc_driver *driver) {
    const bool needs_polling = this_turn.polls || this_turn.pending == 0;
    this_turn = driver->outer;
    return needs_polling;
}
