// Giving tasks their turns, and ending them.
#include "scheduler.h"

#include "../fiber/lifetime.h"
#include "../fiber/transfer.h"
#include "../platform/memory.h"
#include "dropped_waits.h"
#include "wait.h"

#include <new>

namespace yc::runtime {

YC_THREAD_LOCAL Scheduler *this_scheduler;

namespace {

// A condition may depend on the clock or another thread, so it is polled even when all is quiet.
constexpr std::uint64_t poll_interval = 1000000;

std::uint32_t schedulers_started = 0;

void finish_task(Scheduler &scheduler, Task &task, TaskState state) {
    task.state = state;
    if (task.joiner)
        unblock(scheduler, scheduler.tasks[task.joiner], YC_TASK_OK);
    else if (task.detached)
        forget_task(scheduler, task);
    Task &main = *scheduler.main;
    if (--scheduler.live == 0 && main.wait == Wait::all_tasks)
        unblock(scheduler, main, YC_TASK_OK);
}

inline void begin_turn(Scheduler &scheduler, Task &task) {
    task.state = TaskState::running;
    task.active = true;
    task.where = nullptr;
    scheduler.current = &task;
}

inline void end_turn(Scheduler &scheduler, Task &task) {
    task.active = false;
    scheduler.current = scheduler.main;
}

inline bool run_fiber(Scheduler &scheduler, Task &task) {
    const char *where = task.where;
    void *result = nullptr;
    begin_turn(scheduler, task);
    const yc_fiber_status status = resume(*scheduler.engine, task.fiber, nullptr, &result);
    end_turn(scheduler, task);
    scheduler.progressed = true;
    if (status == YC_FIBER_YIELDED) {
        if (task.state == TaskState::running)
            enqueue(scheduler, task);
    } else if (status == YC_FIBER_OK) {
        close_fiber_regardless(*scheduler.engine, task.fiber);
        task.result = result;
        finish_task(scheduler, task, TaskState::done);
    } else {
        task.where = where;
        task.state = TaskState::ready;
        scheduler.tasks.push_front(scheduler.ready, task);
        return false;
    }
    return true;
}

// Runs the user's cleanups and destructors as the task, which can neither wait nor be ended.
template <class Work> void clean_up(Scheduler &scheduler, Task &task, Work work) {
    Task *caller = scheduler.current;
    scheduler.current = &task;
    task.cancelling = true;
    task.active = true;
    work();
    task.active = false;
    scheduler.current = caller;
}

// For a suspension that no scheduler call announced.
void file_handle(Scheduler &scheduler, Task &task, yc_status status) {
    if (status == YC_WAITING) {
        task.state = TaskState::blocked;
        task.wait = Wait::condition;
        scheduler.tasks.push_back(scheduler.polling, task);
    } else if (status == YC_NEEDS_INPUT && !task.woken) {
        task.state = TaskState::blocked;
        task.wait = Wait::input;
    } else {
        if (YC_UNLIKELY(status == YC_NEEDS_INPUT))
            task.woken = false;
        enqueue(scheduler, task);
    }
}

[[gnu::noinline]] void run_handle(Scheduler &scheduler, Task &task) {
    const bool is_poll = task.wait == Wait::condition;
    const unsigned long line = YC_UNLIKELY(is_poll) ? yc_handle_state(task.handle) : 0;
    scheduler.host = &visible_fiber(*scheduler.engine);
    begin_turn(scheduler, task);
    void *exception = nullptr;
    const yc_exceptions *exceptions = task.handle.type->exceptions;
    const yc_status status = exceptions ? exceptions->resume(task.handle.frame, &exception)
                                        : task.handle.type->resume(task.handle.frame, nullptr);
    end_turn(scheduler, task);
    if (YC_UNLIKELY(!scheduler.has_run_handle)) {
        scheduler.has_run_handle = true;
        clean_up_before_thread_locals_die(); // again, for those that this turn has made
    }
    if (!is_poll || status != YC_WAITING || task.wait != Wait::condition ||
        yc_handle_state(task.handle) != line)
        scheduler.progressed = true;

    if (status < 0) {
        stop_task(scheduler, task, TaskState::failed);
    } else if (status == YC_DONE) {
        if (task.wait != Wait::none) {
            if (!exception)
                check_unrepeated_wait(task);
            withdraw(scheduler, task);
        }
        task.exception = exception;
        finish_task(scheduler, task, exception ? TaskState::threw : TaskState::done);
    } else if (task.state == TaskState::running) {
        if (task.wait != Wait::none) {
            check_unrepeated_wait(task);
            withdraw(scheduler, task);
        }
        file_handle(scheduler, task, status);
    } else if (YC_UNLIKELY(!task.handle.is_awaited)) {
        warn_of_unawaited_wait(scheduler, task);
    }
}

// False if there was no memory to get the task onto its stack. It is then still first in line.
inline bool run_task(Scheduler &scheduler, Task &task) {
    if (task.kind == TaskKind::fiber)
        return run_fiber(scheduler, task);
    run_handle(scheduler, task);
    return true;
}

inline Task &dequeue(Scheduler &scheduler) {
    Task &task = scheduler.tasks[scheduler.ready.first];
    scheduler.tasks.remove(scheduler.ready, task);
    scheduler.round_turns--;
    return task;
}

inline bool round_is_over(const Scheduler &scheduler) {
    return scheduler.round_turns == 0 || scheduler.ready.count == 0;
}

void start_round(Scheduler &scheduler) {
    if (!scheduler.timers.empty()) {
        const std::uint64_t time = now();
        while (Task *task = scheduler.timers.due(time))
            unblock(scheduler, *task, task->wait == Wait::sleep ? YC_TASK_OK : YC_TASK_TIMED_OUT);
    }
    while (scheduler.progressed && scheduler.polling.first)
        unblock(scheduler, scheduler.tasks[scheduler.polling.first], YC_TASK_OK);
    scheduler.progressed = false;
    scheduler.round_turns = scheduler.ready.count;
}

std::uint64_t idle_time(const Scheduler &scheduler) {
    const bool polling = scheduler.polling.count > 0;
    if (scheduler.ready.count > 0 || (polling && scheduler.progressed))
        return 0;
    const std::uint64_t until_timer = scheduler.timers.until_next();
    return polling && poll_interval < until_timer ? poll_interval : until_timer;
}

} // namespace

void free_scheduler(Scheduler &scheduler) {
    scheduler.engine->scheduler = nullptr;
    if (&scheduler == this_scheduler)
        this_scheduler = nullptr;
    scheduler.tasks.close();
    scheduler.timers.close();
    unmap_pages(&scheduler, sizeof(Scheduler));
}

Scheduler *start_scheduler() {
    Engine *engine = need_engine();
    std::byte *pages = engine ? map_pages(sizeof(Scheduler)) : nullptr;
    if (!pages)
        return nullptr;
    Scheduler &scheduler = *new (pages) Scheduler();
    scheduler.engine = engine;
    scheduler.serial = __atomic_fetch_add(&schedulers_started, 1, __ATOMIC_RELAXED);
    constexpr std::uint32_t golden_ratio = 0x9E3779B9; // its multiples lie far apart
    scheduler.tasks.open(scheduler.serial * golden_ratio);
    Task *main = scheduler.tasks.allocate();
    if (!main) {
        free_scheduler(scheduler);
        return nullptr;
    }
    main->kind = TaskKind::main;
    begin_turn(scheduler, *main);
    scheduler.main = main;
    prepare_for_thread_end(scheduler);
    this_scheduler = &scheduler;
    return &scheduler;
}

yc_task_status run_until_main(Scheduler &scheduler) {
    scheduler.progressed = true;
    for (;;) {
        if (round_is_over(scheduler))
            start_round(scheduler);
        if (scheduler.ready.count == 0) {
            const std::uint64_t idle = idle_time(scheduler);
            if (idle == YC_FOREVER)
                return YC_TASK_DEADLOCK;
            sleep_thread(idle);
            scheduler.progressed = true;
            continue;
        }
        Task &task = dequeue(scheduler);
        if (&task == scheduler.main) {
            task.state = TaskState::running;
            return YC_TASK_OK;
        }
        if (!run_task(scheduler, task))
            return YC_TASK_NO_MEMORY;
    }
}

void stop_task(Scheduler &scheduler, Task &task, TaskState state) {
    withdraw(scheduler, task);
    task.where = nullptr;
    clean_up(scheduler, task, [&] {
        if (task.kind == TaskKind::fiber) {
            close_fiber_regardless(*scheduler.engine, task.fiber);
        } else {
            yc_handle_destroy(task.handle);
            task.handle.frame = nullptr;
        }
    });
    finish_task(scheduler, task, state);
}

void forget_task(Scheduler &scheduler, Task &task) {
    if (task.kind == TaskKind::handle) {
        const yc_exceptions *exceptions = task.handle.type->exceptions;
        if (task.state == TaskState::threw && task.detached)
            exceptions->terminate(task.exception);
        task.detached = true; // so that the destructors can't join it
        clean_up(scheduler, task, [&] {
            if (task.state == TaskState::threw)
                exceptions->discard(task.exception);
            yc_handle_destroy(task.handle);
        });
    }
    scheduler.tasks.release(task);
}

} // namespace yc::runtime

using namespace yc::runtime;

yc_task_status yc_scheduler_run(void) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler || scheduler->live == 0)
        return YC_TASK_OK;
    if (scheduler->current != scheduler->main)
        return YC_TASK_BUSY;
    return block(*scheduler, Wait::all_tasks, nullptr);
}

yc_task_status yc_scheduler_step(uint64_t *idle) {
    if (idle)
        *idle = YC_FOREVER;
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (scheduler->current != scheduler->main)
        return YC_TASK_BUSY;
    scheduler->progressed = true;
    start_round(*scheduler);
    bool had_memory = true;
    while (had_memory && !round_is_over(*scheduler))
        had_memory = run_task(*scheduler, dequeue(*scheduler));
    if (idle)
        *idle = idle_time(*scheduler);
    if (!had_memory)
        return YC_TASK_NO_MEMORY;
    return scheduler->live > 0 ? YC_TASK_PENDING : YC_TASK_OK;
}

yc_task_status yc_scheduler_clear(void) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (scheduler->current != scheduler->main)
        return YC_TASK_BUSY;
    const TaskTable &tasks = scheduler->tasks;
    const TaskIndex main = scheduler->main->index; // the lowest
    // Cleanups and destructors may spawn tasks, so one pass may not be enough. No task is forgotten
    // while another lives, which might be its joiner.
    while (tasks.after(main)) {
        const bool stopping = scheduler->live > 0;
        for (TaskIndex index = main; Task *task = tasks.after(index);) {
            index = task->index;
            if (!task->finished())
                stop_task(*scheduler, *task, TaskState::cancelled);
            else if (!stopping)
                forget_task(*scheduler, *task);
        }
    }
    return YC_TASK_OK;
}
