// The task table, the timers and the idle step, over what a yc_board gives.
#include "../wait.h"

#if !YC_HAS_LIBC

namespace yc {
namespace runtime {
namespace {

Scheduler only_scheduler;

// The fewest ticks that last so long, up to half a lap. Dividing would call a large routine.
uint32_t ticks_for(const yc_board &board, uint64_t nanoseconds) {
    uint32_t too_few = 0;
    for (uint32_t bit = board.clock_mask / 4 + 1; bit > 0; bit /= 2)
        if (uint64_t{too_few | bit} * board.tick_nanoseconds < nanoseconds)
            too_few |= bit;
    return too_few + 1;
}

} // namespace

const FiberCalls *const Host::fibers = nullptr;

void TaskTable::open(yc_task_slot *slots, size_t count) {
    slots_ = reinterpret_cast<Slot *>(slots);
    count_ = static_cast<TaskIndex>(count);
    yc_zero(slots, count * sizeof(Slot));
}

Task *TaskTable::allocate() {
    for (unsigned index = 1; index <= count_; index++) {
        Task &task = slots_[index - 1].task;
        if (task.state == TaskState::unused) {
            const auto generation = static_cast<TaskIndex>(task.generation + 1);
            yc_zero(&task, sizeof task);
            task.index = static_cast<TaskIndex>(index);
            task.generation = generation;
            return &task;
        }
    }
    return nullptr;
}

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
    // The present tick may be nearly over, so it doesn't count.
    const uint64_t start = now() + (delay > 0 ? only_scheduler.board->tick_nanoseconds : 0);
    wait.with.time = delay < YC_FOREVER - start ? start + delay : YC_FOREVER;
    yc_links *later = queue_.next ? queue_.next : &queue_;
    while (later != &queue_ && reinterpret_cast<yc_wait *>(later)->with.time <= wait.with.time)
        later = later->next;
    link_before(*later, wait.as.links);
}

void Timers::remove(const yc_wait &wait) {
    leave_queue(wait);
}

uint64_t Timers::time_left(const yc_wait &wait) {
    if (wait.with.time == YC_FOREVER)
        return YC_FOREVER;
    const uint64_t time = now();
    return wait.with.time > time ? wait.with.time - time : 0;
}

uint64_t Timers::until_next() {
    return first_in(queue_) ? time_left(*first_in(queue_)) : YC_FOREVER;
}

bool wait_for_work(Scheduler &scheduler, uint64_t nanoseconds) {
    if (nanoseconds == YC_FOREVER && scheduler.bell_waits == 0)
        return false;
    const yc_board &board = *scheduler.board;
    const uint32_t ticks = ticks_for(board, nanoseconds);
    const unsigned mask = board.mask_interrupts();
    if (!scheduler.rung && nanoseconds > 0)
        board.idle(ticks);
    board.restore_interrupts(mask);
    return true;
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
    if (this_scheduler)
        return YC_TASK_BUSY;
    scheduler.tasks.open(board->tasks, board->task_count);
    scheduler.main = scheduler.tasks.allocate();
    if (!scheduler.main)
        return YC_TASK_NO_MEMORY;
    for (size_t i = 0; i < board->wait_count; i++)
        release_wait(&scheduler, board->waits[i]);
    begin_turn(scheduler, *scheduler.main);
    scheduler.board = board;
    this_scheduler = &scheduler;
    return YC_TASK_OK;
}

#endif
