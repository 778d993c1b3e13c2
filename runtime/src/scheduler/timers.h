// The tasks that wait for a time, in a binary heap.
#pragma once

#include "task.h"

#include <cstdint>

namespace yc::runtime {

// Nanoseconds on the monotonic clock.
std::uint64_t now();
// May return early.
void sleep_thread(std::uint64_t nanoseconds);

class Timers {
public:
    // False without memory.
    [[nodiscard]] bool add(Task &task, std::uint64_t delay);
    void remove(const Task &task);
    void close();

    [[nodiscard]] bool empty() const { return count_ == 0; }
    // Null if no task is due by `time`.
    [[nodiscard]] Task *due(std::uint64_t time) const;
    // YC_FOREVER if no task will ever be due.
    [[nodiscard]] std::uint64_t until_next() const;

private:
    struct Timer {
        std::uint64_t deadline;
        Task *task;
    };

    bool resize(std::size_t capacity);
    void place(Timer timer, std::size_t hole);

    Timer *heap_ = nullptr;
    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace yc::runtime
