// The waits for a time, in a binary heap.
#pragma once

#include "../../platform/waiting.h"
#include "../task.h"

#include <cstddef>
#include <cstdint>

namespace yc::runtime {

class Timers {
public:
    // For one more. False without memory.
    [[nodiscard]] bool make_room() { return count_ < capacity_ || grow(); }
    void add(yc_wait &wait, std::uint64_t delay);
    static constexpr bool is_queue = false;
    void remove(const yc_wait &wait);
    void close();

    // `end` must remove the wait.
    template <class End> void for_each_due(End end) {
        // Most timers are timeouts that never come, for which the cheaper clock will do.
        if (count_ == 0 || heap_[0].deadline > rough_now() + rough_clock_lag)
            return;
        for (const std::uint64_t time = now(); count_ > 0 && heap_[0].deadline <= time;)
            end(*heap_[0].wait);
    }

    // Each gives YC_FOREVER for never.
    [[nodiscard]] std::uint64_t time_left(const yc_wait &wait) const;
    [[nodiscard]] std::uint64_t until_next() const {
        return count_ > 0 ? time_left(*heap_[0].wait) : YC_FOREVER;
    }

private:
    struct Timer {
        std::uint64_t deadline;
        yc_wait *wait;
    };

    bool grow();
    bool resize(std::size_t capacity);
    void place(Timer timer, std::size_t hole);

    Timer *heap_ = nullptr;
    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace yc::runtime
