// Watching for SIGSEGV without taking it from the program.
#pragma once

#include <cstddef>

namespace yc::runtime {

// The bytes that could not be written: one for an instruction, or a range for a signal's frame.
struct Fault {
    const std::byte *lowest, *highest;
};

// `observe` runs in the signal handler. Every signal then goes to the handler that was there
// before.
void watch_faults(void (*observe)(Fault));
void stop_watching_faults();

// Gives this thread somewhere to run the handler. Null if it has such a stack, or without memory.
std::byte *add_signal_stack();
// Only for the thread that added it.
void remove_signal_stack(std::byte *stack);

} // namespace yc::runtime
