// What becomes of an engine when its thread ends, the process exits, or its library is unloaded.
#pragma once

#include "engine.h"

namespace yc::runtime {

// Once for each engine.
void watch_thread_end(Engine &engine);

// Gives up the running fiber, whose thread has left it for good, and makes its resumer the running
// one.
void abandon_running_fiber(Engine &engine);
// Goes on with the thread's exit in the resumer of the fiber that it has just unwound.
[[noreturn]] void continue_exit_in_resumer();

// Frees a stackful coroutine that its thread's exit has ended, and tells its frame.
void forget_interrupted_coroutine(Engine &engine, Fiber &fiber);

} // namespace yc::runtime
