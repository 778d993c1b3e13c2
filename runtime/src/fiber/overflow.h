// Turns a fault in a stack's guard into a message that says what to do about it.
#pragma once

#include <cstddef>

namespace yc::runtime {

// Once per process. Every signal still reaches the handler that was there before.
void report_overflows();

// Gives this thread somewhere to run the handler. Null if it has such a stack, or without memory.
std::byte *add_signal_stack();
void remove_signal_stack(std::byte *stack);

} // namespace yc::runtime
