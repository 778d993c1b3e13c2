// The primitives that hide a CPU. Exactly one context_*.cpp defines them.
#pragma once

#include "../exported.h"
#include "../platform/checkers.h"

#include <cstddef>

#if YC_ON_WINDOWS
#define YC_CONTEXT_WINDOWS
#elif defined(YC_PORTABLE_FIBERS) || !defined(__ELF__) || !defined(__LP64__)
#define YC_CONTEXT_PORTABLE
#elif defined(__x86_64__)
#define YC_CONTEXT_X86_64
#elif defined(__aarch64__)
#define YC_CONTEXT_AARCH64
#else
#define YC_CONTEXT_PORTABLE
#endif

#ifdef YC_CONTEXT_WINDOWS
#define YC_SWITCH_CONVENTION [[gnu::sysv_abi]]
#else
#define YC_SWITCH_CONVENTION
#endif

namespace yc::runtime {

// A suspended flow of control. Its registers are on its own stack.
struct Context {
    void *registers;
};

constexpr std::size_t stack_align = 16;

// A context below `top` that will call yc_finish_context(function(argument)).
Context make_context(std::byte *top, yc_fiber_function function, void *argument);
// The engine defines this one.
extern "C" [[noreturn]] YC_HIDDEN void yc_finish_context(void *result);

// Suspends into `from` and continues `to`, whose own call stores `value` through its `received`
// and returns `status`. `*current` becomes `to` together with the stack pointer, so that a signal
// handler knows whose stack it interrupted. With no work left after it, this can be a tail call,
// and a suspended fiber then holds no frame of the runtime's.
extern "C" YC_SWITCH_CONVENTION YC_HIDDEN yc_fiber_status
yc_switch_context(Context *to, void *value, void **received, Context *from, yc_fiber_status status,
                  Context **current);

// The same switch, for going back to a resumer. A jump that has one usual target is faster than one
// that alternates between two.
#ifdef YC_CONTEXT_X86_64
extern "C" [[gnu::visibility("hidden")]] decltype(yc_switch_context) yc_switch_back;
#else
constexpr auto yc_switch_back = yc_switch_context;
#endif

// Abandons the running context, and has `to` call `function` in place of its switch.
extern "C" [[noreturn]] YC_HIDDEN void yc_call_in_context(Context *to, void (*function)(),
                                                          Context **current);

// ThreadSanitizer intercepts setjmp, and must still be in the old state when that is called.
#ifdef YC_CONTEXT_PORTABLE
void change_checker_state_with_next_switch(void *state);
#else
[[gnu::always_inline]] inline void change_checker_state_with_next_switch(void *state) {
    checkers::enter_thread_state(state);
}
#endif

// The lowest byte that the context needs, aligned. Its stack must be in place.
#ifdef YC_CONTEXT_PORTABLE
std::byte *lowest_live_byte(Context context);
#else
inline std::byte *lowest_live_byte(Context context) {
    return static_cast<std::byte *>(context.registers);
}
#endif

} // namespace yc::runtime
