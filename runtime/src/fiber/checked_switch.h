// Switching while a sanitizer or Valgrind watches.
#pragma once

#include "engine.h"

namespace yc::runtime {

// Prepares a fiber that is to call `function(argument)`, on a stack that is free for it.
Context make_checked_context(const Stack &stack, yc_fiber_function function, void *argument);
// For the mover, which never ends.
void forget_checked_context(Engine &engine, const Fiber &fiber);

// yc_switch_context from the running fiber.
yc_fiber_status switch_checked(Engine &engine, Fiber &to, void *value, void **received,
                               yc_fiber_status status);

// A longjmp has gone from the running fiber to one of its resumers, with no switch.
void finish_checked_jump(Engine &engine, Fiber &home);

} // namespace yc::runtime
