// The workloads, over any library of fibers:
//
//     struct Library {
//         using Fiber = ...;
//         template <typename Body> static void create(Fiber &fiber, long *turns);
//         static void resume(Fiber &fiber);
//         static void destroy(Fiber &fiber);
//     };
//
// A fiber calls Body::run(turns, yield), which counts each of its turns.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

template <std::size_t LiveBytes> struct Forever {
    template <typename Yield> [[gnu::always_inline]] static void run(long *turns, Yield yield) {
        if constexpr (LiveBytes > 0) {
            volatile char live[LiveBytes];
            for (volatile char &byte : live)
                byte = 0;
            live[0] = 1;
            for (;; yield())
                *turns += live[0] + live[LiveBytes - 1];
        } else {
            for (;; yield())
                ++*turns;
        }
    }
};

struct Twice {
    template <typename Yield> [[gnu::always_inline]] static void run(long *turns, Yield yield) {
        ++*turns;
        yield();
        ++*turns;
    }
};

inline void expect_turns(benchmark::State &state, long turns, long expected) {
    if (turns != expected)
        state.SkipWithError("the fibers took the wrong number of turns");
}

// Fibers that have each been suspended, and evicted if they share a stack.
template <typename Library, std::size_t LiveBytes> class Crowd {
public:
    explicit Crowd(std::size_t count) : fibers(count) {
        for (auto &fiber : fibers)
            Library::template create<Forever<LiveBytes>>(fiber, &turns);
        take_turns();
        take_turns();
        turns = 0;
    }
    Crowd(const Crowd &) = delete;
    ~Crowd() {
        for (auto &fiber : fibers)
            Library::destroy(fiber);
    }

    void take_turns() {
        for (auto &fiber : fibers)
            Library::resume(fiber);
    }

    std::vector<typename Library::Fiber> fibers;
    long turns = 0;
};

template <typename Library> void one_fiber(benchmark::State &state) {
    Crowd<Library, 0> crowd(1);
    auto &fiber = crowd.fibers[0];
    for ([[maybe_unused]] auto _ : state)
        Library::resume(fiber);
    expect_turns(state, crowd.turns, state.iterations());
}

template <typename Library, std::size_t Count, std::size_t LiveBytes>
void in_turn(benchmark::State &state) {
    Crowd<Library, LiveBytes> crowd(Count);
    while (state.KeepRunningBatch(Count))
        crowd.take_turns();
    expect_turns(state, crowd.turns, state.iterations());
}

template <typename Library> void lifetime(benchmark::State &state) {
    long turns = 0;
    for ([[maybe_unused]] auto _ : state) {
        typename Library::Fiber fiber;
        Library::template create<Twice>(fiber, &turns);
        Library::resume(fiber);
        Library::resume(fiber);
        Library::destroy(fiber);
    }
    expect_turns(state, turns, 2 * state.iterations());
}
