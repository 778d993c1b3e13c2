// What becomes of the tasks when their thread ends. ../fiber/lifetime.cpp says when each step
// comes.
//
// The end may have cut a task short, if that called `exit` or pthread_exit or was cancelled. It is
// then still marked as active, and main as waiting.
#include "../fiber/lifetime.h"
#include "../fiber/transfer.h"
#include "../platform/threads.h"
#include "dropped_waits.h"
#include "wait.h"

namespace yc::runtime {
namespace {

template <class Visit> void for_each_task(Scheduler &scheduler, Visit visit) {
    for (TaskIndex index = scheduler.main->index; Task *task = scheduler.tasks.after(index);) {
        index = task->index;
        visit(*task);
    }
}

bool was_cut_short(const Scheduler &scheduler) {
    return scheduler.current != scheduler.main || scheduler.main->wait != Wait::none;
}

bool is_cxx(const yc_handle &handle) {
    return handle.type->take_result != nullptr;
}

bool has_borrowed_frame(const Task &task) {
    return task.kind == TaskKind::handle && !task.handle.release;
}

// Whether ending and forgetting the task could run any of the user's code.
bool may_have_cleanups(const Task &task) {
    if (task.kind == TaskKind::fiber)
        return task.fiber.state == FiberState::suspended && task.fiber.cleanups;
    return task.handle.frame &&
           (is_cxx(task.handle) || (task.handle.type->cancel && !task.finished()));
}

// Frees a coroutine's frame without running its cleanups.
void drop_frame(Task &task) {
    if (task.handle.frame && task.handle.release)
        task.handle.release(task.handle.frame);
    task.handle.frame = nullptr;
}

// Tasks without cleanups are left as they are, so that what they hold is no leak at exit.
bool cancel_tasks_with_cleanups() {
    Scheduler &scheduler = *this_scheduler;
    const Task &last_to_run = *scheduler.current;
    if (last_to_run.kind == TaskKind::handle && last_to_run.state != TaskState::running &&
        last_to_run.wait != Wait::none && !last_to_run.handle.is_awaited)
        warn_of_unawaited_wait(scheduler, last_to_run);

    // A borrowed frame may have been a local of `main`, or of a function that has been unwound.
    const bool may_touch_borrowed = !is_main_thread() && !was_cut_short(scheduler);
    bool found = false;
    for_each_task(scheduler, [&](Task &task) {
        if (task.active || (task.joiner && task.finished()) || !may_have_cleanups(task) ||
            (has_borrowed_frame(task) && !may_touch_borrowed))
            return;
        found = true;
        if (task.finished())
            forget_task(scheduler, task);
        else
            stop_task(scheduler, task, TaskState::cancelled);
    });
    return found;
}

void recover_from_being_cut_short(Scheduler &scheduler) {
    scheduler.current = scheduler.main;
    withdraw(scheduler, *scheduler.main);
    for_each_task(scheduler, [](Task &task) {
        // A running C frame's state is that of its last suspension, so destroying it could run a
        // cleanup twice. A C++ frame knows that it has been unwound.
        if (has_borrowed_frame(task) ||
            (task.kind == TaskKind::handle && task.active && !is_cxx(task.handle)))
            drop_frame(task);
        task.active = false;
    });
}

void stop_scheduler() {
    Scheduler &scheduler = *this_scheduler;
    if (was_cut_short(scheduler))
        recover_from_being_cut_short(scheduler);
    yc_scheduler_clear();
    free_scheduler(scheduler);
}

void discard_scheduler(SchedulerEnd &end) {
    auto &scheduler = static_cast<Scheduler &>(end);
    for_each_task(scheduler, [&](Task &task) {
        if (task.kind == TaskKind::handle)
            drop_frame(task);
        else if (!task.finished())
            free_fiber(*scheduler.engine, task.fiber);
    });
    free_scheduler(scheduler);
}

} // namespace

void prepare_for_thread_end(Scheduler &scheduler) {
    scheduler.run_pending_cleanups = cancel_tasks_with_cleanups;
    scheduler.stop = stop_scheduler;
    scheduler.discard = discard_scheduler;
    scheduler.engine->scheduler = &scheduler;
    clean_up_before_thread_locals_die();
}

} // namespace yc::runtime
