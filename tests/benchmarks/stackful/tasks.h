// The scheduler's workloads.
#pragma once

#include "workloads.h"

#include <yieldc/scheduler.h>

#include <cstddef>
#include <cstdint>
#include <vector>

// The tasks of samples/fibers/million.c. Each pair's results add up to 3.
class Summers {
public:
    explicit Summers(std::size_t count) : tasks_(count) {
        for (std::size_t i = 0; i < count; i++)
            tasks_[i] =
                yc_task_spawn(i % 2 == 0 ? sum_up_to : give_way_twice, reinterpret_cast<void *>(2));
        yc_task_yield();
    }
    Summers(const Summers &) = delete;
    ~Summers() { yc_scheduler_clear(); }

    [[nodiscard]] long join_all() const {
        long total = 0;
        for (const yc_task task : tasks_) {
            void *result = nullptr;
            yc_task_join(task, &result);
            total += reinterpret_cast<std::intptr_t>(result);
        }
        return total;
    }

private:
    static void *sum_up_to(void *last) {
        std::intptr_t sum = 0;
        for (std::intptr_t i = 1; i <= reinterpret_cast<std::intptr_t>(last); i++) {
            sum += i;
            yc_task_yield();
        }
        return reinterpret_cast<void *>(sum);
    }

    static void *give_way_twice(void * /*unused*/) {
        yc_task_yield();
        yc_task_yield();
        return nullptr;
    }

    std::vector<yc_task> tasks_;
};

template <std::size_t Count> void task_switch(benchmark::State &state) {
    long turns = 0;
    const yc_fiber_function run = [](void *counter) -> void * {
        Forever<0>::run(static_cast<long *>(counter), [] { yc_task_yield(); });
        return nullptr;
    };
    for (std::size_t i = 0; i < Count; i++)
        yc_task_spawn(run, &turns);
    yc_task_yield();
    yc_task_yield();
    turns = 0;
    while (state.KeepRunningBatch(Count))
        yc_task_yield();
    yc_scheduler_clear();
    expect_turns(state, turns, state.iterations());
}

// Times the last turn of each task, its end and its join.
template <std::size_t Count> void task_join(benchmark::State &state) {
    long total = 0;
    while (state.KeepRunningBatch(Count)) {
        state.PauseTiming();
        {
            const Summers summers(Count);
            yc_task_yield();
            state.ResumeTiming();
            total += summers.join_all();
            state.PauseTiming();
        }
        state.ResumeTiming();
    }
    if (total != state.iterations() / 2 * 3)
        state.SkipWithError("the tasks gave the wrong results");
}
