#include "timers.h"

#include "../../platform/memory.h"

#include <cstdlib>

namespace yc::runtime {
namespace {

constexpr std::size_t least_capacity = 64;

} // namespace

bool Timers::grow() {
    return resize(capacity_ ? 2 * capacity_ : least_capacity);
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
        with.wait->as.timer_place = hole;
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

void Timers::add(yc_wait &wait, std::uint64_t delay) {
    const std::uint64_t start = now();
    count_++;
    place({delay < YC_FOREVER - start ? start + delay : YC_FOREVER, &wait}, count_ - 1);
}

void Timers::remove(const yc_wait &wait) {
    if (wait.as.timer_place < --count_)
        place(heap_[count_], wait.as.timer_place);
    if (capacity_ > least_capacity && count_ < capacity_ / 4)
        resize(capacity_ / 2);
}

void Timers::close() {
    std::free(heap_);
}

std::uint64_t Timers::time_left(const yc_wait &wait) const {
    const std::uint64_t deadline = heap_[wait.as.timer_place].deadline;
    if (deadline == YC_FOREVER)
        return YC_FOREVER;
    const std::uint64_t time = now();
    return deadline > time ? deadline - time : 0;
}

} // namespace yc::runtime
