// Coroutines that were not lowered, run on fibers.
//
// Such a coroutine stays an ordinary function. Its frame holds only the arguments, the result and a
// pointer to the record below, so that a driver steps it like any other:
//
//     yc_resume(f, &frame)    becomes    yc_stackful_step(&frame.fiber, &f_type, &frame, &io)
//     yc_yield()              becomes    yc_stackful_suspend(YC_YIELDED)
//
// The driver may itself be on a shared stack, and be evicted while the coroutine runs. So the
// coroutine works on copies of the values that pass, which each step exchanges. In C it takes its
// arguments as it starts, and keeps room only for its result. In C++ it copies the whole frame.
#pragma once

#include "../platform/messages.h"
#include "transfer.h"

// Kept small, since there may be millions. The rest of its block has only what it needs:
//
//     | record | Values | its result, or its frame | yielded value | input | a twin's type |
struct yc_stackful : yc::runtime::Fiber {
    yc_stackful **owner; // in the driver's frame; null once that has destroyed it
    // A lowered callee that is in the middle of a step, and so can't be cancelled.
    const yc_type *busy_callee;
    std::int8_t status; // of the latest suspension; stays once negative
    bool stepping;
    bool was_destroyed_running : 1;
    bool has_driver : 1;   // or else ordinary code has called it, or a cleanup runs
    bool is_unwinding : 1; // one of its guards cancels by throwing
    bool has_values : 1;
    bool copies_input : 1;
    std::byte spare[5]; // would be padding, so a result may start here
};

namespace yc::runtime {

// Of a coroutine that yields or receives values.
struct Values {
    yc_io io;
    const yc_stackful_type *type;
    yc_inbox inbox;
};

inline Values &values_of(yc_stackful &coroutine) {
    return *reinterpret_cast<Values *>(&coroutine + 1);
}

// What it yields and receives.
inline const yc_stackful_type &value_types_of(yc_stackful &coroutine) {
    static constexpr yc_stackful_type nothing{};
    return coroutine.has_values ? *values_of(coroutine).type : nothing;
}

inline yc_stackful *innermost() {
    const Engine *engine = this_engine;
    if (!engine || engine->running().role != Role::coroutine)
        return nullptr;
    return static_cast<yc_stackful *>(&engine->running());
}

inline yc_stackful &need_innermost() {
    yc_stackful *coroutine = innermost();
    if (!coroutine)
        fatal("yieldc", "a coroutine's body ran while no stackful coroutine was running");
    return *coroutine;
}

} // namespace yc::runtime
