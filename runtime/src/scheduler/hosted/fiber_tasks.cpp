// Tasks that are fibers. No other file of the scheduler knows the engine.
#include "../../fiber/transfer.h"
#include "../wait.h"

using namespace yc::runtime;

// A yield's status is handed on unchanged.
static_assert(int{YC_TASK_OK} == YC_FIBER_OK && int{YC_TASK_NO_MEMORY} == YC_FIBER_NO_MEMORY &&
              int{YC_TASK_CANCELLING} == YC_FIBER_CANCELLING);

namespace {

struct TaskFiber : Fiber {
    const char *where; // of the yc_task_yield that it is in
};

static_assert(sizeof(TaskFiber) <= sizeof(FiberRoom) && alignof(TaskFiber) <= alignof(FiberRoom));

TaskFiber &fiber_of(const Scheduler &scheduler, const Task &task) {
    return reinterpret_cast<TaskFiber &>(scheduler.tasks.fiber_of(task));
}

inline bool give_fiber_its_turn(Scheduler &scheduler, Engine &engine, Task &task) {
    TaskFiber &fiber = fiber_of(scheduler, task);
    const char *where = fiber.where;
    void *result = nullptr;
    fiber.where = nullptr;
    begin_turn(scheduler, task);
    const yc_fiber_status status = resume(engine, fiber, nullptr, &result);
    end_turn(scheduler, task);
    this_turn.offer = nullptr;
    scheduler.progressed = true;
    if (YC_LIKELY(status == YC_FIBER_YIELDED)) {
        if (task.state == TaskState::running)
            enqueue(scheduler, task);
    } else if (status == YC_FIBER_OK) {
        close_fiber_regardless(engine, fiber);
        finish_task(scheduler, task, TaskState::done, result);
    } else {
        fiber.where = where;
        enqueue_first(scheduler, task);
        return false;
    }
    return true;
}

bool run_fiber_tasks(Scheduler &scheduler, Task &first) {
    Engine &engine = *this_engine;
    for (Task *task = &first; give_fiber_its_turn(scheduler, engine, *task);) {
        if (round_is_over(scheduler) ||
            !(task = &scheduler.tasks.first_of(scheduler.ready))->is_fiber)
            return true;
        dequeue(scheduler, *task);
    }
    return false;
}

// A fiber that is still running after its turn is queued again. So this can be a tail call, which
// leaves none of the scheduler's frames among the fiber's saved bytes.
yc_task_status yield_fiber_task(const char *where) {
    Engine &engine = *this_engine;
    if (engine.running().role != Role::task || this_scheduler->current->cancelling ||
        this_turn.offer)
        return wait_for_turn(where);
    static_cast<TaskFiber &>(engine.running()).where = where;
    return static_cast<yc_task_status>(yield(engine, nullptr, nullptr));
}

yc_task_status suspend_fiber_task() {
    return static_cast<yc_task_status>(yc_fiber_yield(nullptr, nullptr));
}

bool is_fiber_task_nested(Scheduler &scheduler, const Task &task) {
    return &visible_fiber(*this_engine) != &fiber_of(scheduler, task);
}

void cancel_fiber_task(Scheduler &scheduler, Task &task) {
    close_fiber_regardless(*this_engine, fiber_of(scheduler, task));
}

void discard_fiber_task(Scheduler &scheduler, Task &task) {
    Fiber &fiber = fiber_of(scheduler, task);
    free_fiber(*fiber.stack->engine, fiber);
}

bool fiber_task_has_cleanups(Scheduler &scheduler, const Task &task) {
    const Fiber &fiber = fiber_of(scheduler, task);
    return fiber.state == FiberState::suspended && fiber.cleanups;
}

void describe_fiber_task(Scheduler &scheduler, const Task &task, yc_task_info &info) {
    const TaskFiber &fiber = fiber_of(scheduler, task);
    info.name = "fiber";
    if (task.state == TaskState::ready && fiber.where)
        info.where = fiber.where;
    info.bytes += sizeof fiber + (is_finished(task) ? 0 : stack_bytes_held(fiber));
}

constexpr FiberCalls fiber_calls = {run_fiber_tasks,         yield_fiber_task,   suspend_fiber_task,
                                    is_fiber_task_nested,    cancel_fiber_task,  discard_fiber_task,
                                    fiber_task_has_cleanups, describe_fiber_task};

yc_task spawn_on(Stack *stack, yc_fiber_function function, void *argument) {
    if (!stack)
        return 0;
    Scheduler *scheduler = need_scheduler();
    Task *task = scheduler ? scheduler->tasks.allocate() : nullptr;
    if (!task) {
        this_engine->stacks.give_back(*stack);
        return 0;
    }
    TaskFiber &fiber = fiber_of(*scheduler, *task);
    open_fiber(fiber, Role::task, *stack, function, argument);
    fiber.where = nullptr;
    task->is_fiber = true;
    scheduler->fibers = &fiber_calls;
    return admit_task(*scheduler, *task);
}

} // namespace

yc_task yc_task_spawn(yc_fiber_function function, void *argument) {
    Engine *engine = need_engine();
    return engine ? spawn_on(engine->stacks.take_shared(*engine), function, argument) : 0;
}

yc_task yc_task_spawn_private(yc_fiber_function function, void *argument, size_t stack_size) {
    Engine *engine = need_engine();
    return engine ? spawn_on(engine->stacks.take_private(*engine, stack_size), function, argument)
                  : 0;
}
