// What the runtime needs to know about C++ exceptions, and about the forced unwinding with which
// glibc carries out pthread_exit and a cancellation. A C program links neither the C++ library nor
// the unwinder for this.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__arm__) && !defined(__USING_SJLJ_EXCEPTIONS__) && !defined(__ARM_DWARF_EH__)
#define YC_ARM_EXCEPTION_ABI
#endif

namespace yc::runtime {

// The C++ ABI's per-thread record, __cxa_eh_globals.
struct ExceptionState {
    void *caught;
    unsigned uncaught;
#ifdef YC_ARM_EXCEPTION_ABI
    void *propagating; // those for which a destructor is running
#endif

    // 0 if no exception is being thrown or handled.
    [[nodiscard]] std::uintptr_t all_bits() const {
        std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(caught) | uncaught;
#ifdef YC_ARM_EXCEPTION_ABI
        bits |= reinterpret_cast<std::uintptr_t>(propagating);
#endif
        return bits;
    }
};

// This thread's, or null in a program without the C++ library.
ExceptionState *own_exception_state();
// Leaves the innermost `catch` handler.
void end_handler();

// The frame at the base of a fiber names yc_base_personality as its personality routine, which an
// unwinder calls on getting there. For a thread's exit, that calls this function of the engine's.
void on_thread_exit_at_fiber_base();

// During that call: the unwinder starts again from each frame that has run a destructor or a
// handler, and so overwrites the frames below it. This gives the lowest byte that is surely intact,
// or null if all are.
const std::byte *lowest_intact_byte();

// Goes on with the thread's exit from the caller's frame, keeping its status.
[[noreturn]] void continue_thread_exit();

} // namespace yc::runtime
