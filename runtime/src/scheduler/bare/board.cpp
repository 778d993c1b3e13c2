// The task table, the timers and the idle step, over what a yc_board gives.
#include "../wait.h"

#if !YC_HAS_LIBC

namespace yc {
namespace runtime {
namespace {

Scheduler only_scheduler;

// A deadline from here on is taken for never.
constexpr uint64_t never = uint64_t{1} << 62;

} // namespace

const FiberCalls *const Host::fibers = nullptr;

Task *TaskTable::find(yc_task id) const {
    const auto index = static_cast<TaskIndex>(id);
    if (index == no_task || index > count_)
        return nullptr;
    Task &task = (*this)[index];
    return task.state != TaskState::unused && id_of(task) == id ? &task : nullptr;
}

Task *TaskTable::after(TaskIndex index) const {
    while (index < count_)
        if ((*this)[++index].state != TaskState::unused)
            return &(*this)[index];
    return nullptr;
}

uint64_t Timers::now() {
    const yc_board &board = *only_scheduler.board;
    const uint32_t ticks = board.read_clock();
    nanoseconds_ += uint64_t{(ticks - last_ticks_) & board.clock_mask} * board.tick_nanoseconds;
    last_ticks_ = ticks;
    return nanoseconds_;
}

void Timers::add(yc_wait &wait, uint64_t delay) {
    wait.with.time = delay >> 62 != 0 ? never : delay;
    // The present tick may be nearly over, so it doesn't count.
    wait.with.time += now() + only_scheduler.board->tick_nanoseconds;
    yc_links *later = &queue_;
    while (later->previous && later->previous != &queue_ &&
           reinterpret_cast<yc_wait *>(later->previous)->with.time > wait.with.time)
        later = later->previous;
    link_before(*later, wait.as.links);
}

uint64_t Timers::time_left(const yc_wait &wait) {
    const uint64_t time = now();
    if (wait.with.time >= never)
        return YC_FOREVER;
    return wait.with.time > time ? wait.with.time - time : 0;
}

Span Timers::until_next() {
    const yc_wait *first = first_in(queue_);
    if (!first || first->with.time >= never)
        return forever;
    const auto left = static_cast<int64_t>(first->with.time - now());
    if (left < 0)
        return 0;
    return left >> 31 != 0 ? forever / 2 : static_cast<Span>(left);
}

bool wait_for_work(Scheduler &scheduler, Span nanoseconds) {
    if (nanoseconds == forever && scheduler.bell_waits == 0)
        return false;
    const yc_board &board = *scheduler.board;
    const uint32_t ticks = (nanoseconds - 1) / board.tick_nanoseconds + 1;
    const uint32_t half_lap = board.clock_mask / 2;
    const unsigned mask = board.mask_interrupts();
    if (!scheduler.has_rings && nanoseconds > 0)
        board.idle(ticks < half_lap ? ticks : half_lap);
    board.restore_interrupts(mask);
    return true;
}

yc_wait *allocate_wait(Scheduler *scheduler) {
    const yc_board &board = *scheduler->board;
    for (size_t i = 0; i < board.wait_count; i++)
        if (board.waits[i].wait.kind == wait_kind::none)
            return &board.waits[i].wait;
    return nullptr;
}

// Until there is a board no bell has a waiter, and a ring is one store.
unsigned enter_bells() {
    return only_scheduler.board ? only_scheduler.board->mask_interrupts() : 0;
}

void leave_bells(unsigned lock) {
    if (only_scheduler.board)
        only_scheduler.board->restore_interrupts(lock);
}

} // namespace runtime
} // namespace yc

yc_task_status yc_scheduler_init(const yc_board *board) {
    using namespace yc::runtime;
    Scheduler &scheduler = only_scheduler;
    if (this_scheduler || board->task_count == 0)
        return YC_TASK_BUSY;
    scheduler.tasks.open(board->tasks, board->task_count);
    scheduler.main = &scheduler.tasks[1];
    scheduler.main->index = 1;
    begin_turn(scheduler, *scheduler.main);
    scheduler.board = board;
    this_scheduler = &scheduler;
    return YC_TASK_OK;
}

#endif
