// What becomes of an engine when its thread ends, the process exits, or its library is unloaded.
#pragma once

#include "engine.h"

namespace yc::runtime {

// Once for the process, and once for each engine.
void prepare_thread_ends();
void watch_thread_end(Engine &engine);

// Makes this thread's pending cleanups run before the thread_local objects that exist by now are
// destroyed. Each call costs a little memory until the thread ends.
[[gnu::cold]] void clean_up_before_thread_locals_die();

// Gives up the running fiber, whose thread has left it for good, and makes its resumer the running
// one.
void abandon_running_fiber(Engine &engine);
// Goes on with the thread's exit in the resumer of the fiber that it has just unwound.
[[noreturn]] void continue_exit_in_resumer();

// Frees a stackful coroutine that its thread's exit has ended, and tells its frame.
void forget_interrupted_coroutine(Engine &engine, Fiber &fiber);

} // namespace yc::runtime
