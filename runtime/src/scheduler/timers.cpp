#include "timers.h"

#include "../platform/memory.h"

#include <cstdlib>
#include <time.h>

namespace yc::runtime {
namespace {

constexpr std::uint64_t second = 1000000000;
constexpr std::uint64_t longest_sleep = 86400 * second; // fits a 32-bit time_t
constexpr std::size_t least_capacity = 64;

} // namespace

std::uint64_t now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<std::uint64_t>(time.tv_sec) * second +
           static_cast<std::uint64_t>(time.tv_nsec);
}

void sleep_thread(std::uint64_t nanoseconds) {
    if (nanoseconds > longest_sleep)
        nanoseconds = longest_sleep;
    timespec time{};
    time.tv_sec = static_cast<time_t>(nanoseconds / second);
    time.tv_nsec = static_cast<long>(nanoseconds % second);
    nanosleep(&time, nullptr);
}

bool Timers::resize(std::size_t capacity) {
    void *heap =
        retry_without_idle_memory([&] { return std::realloc(heap_, capacity * sizeof(Timer)); });
    if (!heap)
        return false;
    heap_ = static_cast<Timer *>(heap);
    capacity_ = capacity;
    return true;
}

// Moves the hole up or down to where the timer belongs.
void Timers::place(Timer timer, std::size_t hole) {
    const auto fill = [&](Timer with) {
        heap_[hole] = with;
        with.task->timer = static_cast<std::uint32_t>(hole);
    };
    for (; hole > 0 && timer.deadline < heap_[(hole - 1) / 2].deadline; hole = (hole - 1) / 2)
        fill(heap_[(hole - 1) / 2]);
    for (std::size_t child = 2 * hole + 1; child < count_; child = 2 * hole + 1) {
        if (child + 1 < count_ && heap_[child + 1].deadline < heap_[child].deadline)
            child++;
        if (heap_[child].deadline >= timer.deadline)
            break;
        fill(heap_[child]);
        hole = child;
    }
    fill(timer);
}

bool Timers::add(Task &task, std::uint64_t delay) {
    if (count_ == capacity_ && !resize(capacity_ ? 2 * capacity_ : least_capacity))
        return false;
    const std::uint64_t start = now();
    count_++;
    place({delay < YC_FOREVER - start ? start + delay : YC_FOREVER, &task}, count_ - 1);
    return true;
}

void Timers::remove(const Task &task) {
    if (task.timer < --count_)
        place(heap_[count_], task.timer);
    if (capacity_ > least_capacity && count_ < capacity_ / 4)
        resize(capacity_ / 2);
}

void Timers::close() {
    std::free(heap_);
}

Task *Timers::due(std::uint64_t time) const {
    return count_ > 0 && heap_[0].deadline <= time ? heap_[0].task : nullptr;
}

std::uint64_t Timers::until_next() const {
    if (count_ == 0 || heap_[0].deadline == YC_FOREVER)
        return YC_FOREVER;
    const std::uint64_t time = now();
    return heap_[0].deadline > time ? heap_[0].deadline - time : 0;
}

} // namespace yc::runtime
