// Switching stacks on any CPU: makecontext starts a fiber, and _setjmp and _longjmp, which make no
// system call, do the rest.
#include "context.h"

#ifdef YC_CONTEXT_PORTABLE

#include "../hints.h"
#include "../platform/unwinding.h"

#include <cstdint>
#include <cstdlib>
#include <setjmp.h>
#include <ucontext.h>

// Under _FORTIFY_SOURCE, <setjmp.h> swaps _longjmp for one that refuses to go to another stack.
[[noreturn]] void unchecked_longjmp(jmp_buf, int) noexcept __asm__("_longjmp");

namespace yc::runtime {
namespace {

struct Registers {
    std::byte *lowest;
    jmp_buf *suspended; // null until started
};

struct alignas(stack_align) Start {
    Registers registers;
    yc_fiber_function function;
    void *argument;
};

struct Message {
    Context *to;
    Context **current;
    void *value;
    yc_fiber_status status;
};

thread_local Message message;
thread_local void *next_checker_state;
thread_local void (*function_to_call)();

// What _setjmp gives.
enum Arrival { leaving, returning, calling };

// Opaque to the optimiser, which would otherwise keep the address of the thread that suspended.
[[gnu::noinline]] const Message &arrive() {
    asm volatile("" ::: "memory");
    Message *arrived = &message;
    asm volatile("" : "+r"(arrived));
    *arrived->current = arrived->to;
    return *arrived;
}

// A callee's frame lies below everything that its caller needs.
[[gnu::noinline]] std::byte *below_caller() {
    auto *frame = static_cast<std::byte *>(__builtin_frame_address(0));
    asm volatile("" : "+r"(frame));
    return frame - reinterpret_cast<std::uintptr_t>(frame) % stack_align;
}

[[gnu::no_sanitize_address]] void run_started() {
#if defined(YC_ARM_EXCEPTION_ABI)
    asm(".personality yc_base_personality");
#elif defined(__GCC_HAVE_DWARF2_CFI_ASM)
    asm(".cfi_personality 0x1b, yc_base_personality"); // as a relative 32-bit address
#endif
    const Start &start = *static_cast<Start *>(arrive().to->registers);
    yc_finish_context(start.function(start.argument));
}

[[gnu::noinline, gnu::no_sanitize_address, noreturn]] void launch(Registers &start) {
    constexpr std::size_t nominal_size = 16384; // only the top of the stack matters
    ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = start.lowest - nominal_size;
    context.uc_stack.ss_size = nominal_size;
    context.uc_link = nullptr;
    makecontext(&context, run_started, 0);
    setcontext(&context);
    std::abort();
}

} // namespace

Context make_context(std::byte *top, yc_fiber_function function, void *argument) {
    Start *start = reinterpret_cast<Start *>(top) - 1;
    *start = {{reinterpret_cast<std::byte *>(start), nullptr}, function, argument};
    return {start};
}

void change_checker_state_with_next_switch(void *state) {
    next_checker_state = state;
}

void yc_call_in_context(Context *to, void (*function)(), Context **current) {
    message = {to, current, nullptr, YC_FIBER_OK};
    function_to_call = function;
    unchecked_longjmp(*static_cast<Registers *>(to->registers)->suspended, calling);
}

std::byte *lowest_live_byte(Context context) {
    return static_cast<Registers *>(context.registers)->lowest;
}

// Not instrumented, so that its locals are on the real stack.
[[gnu::no_sanitize_address]] yc_fiber_status yc_switch_context(Context *to, void *value,
                                                               void **received, Context *from,
                                                               yc_fiber_status status,
                                                               Context **current) {
    jmp_buf suspended;
    Registers registers{below_caller(), &suspended};
    switch (_setjmp(suspended)) {
    case leaving: {
        from->registers = &registers;
        message = {to, current, value, status};
        Registers &target = *static_cast<Registers *>(to->registers);
        if (YC_UNLIKELY(__tsan_switch_to_fiber))
            checkers::enter_thread_state(next_checker_state);
        if (!target.suspended)
            launch(target);
        unchecked_longjmp(*target.suspended, returning);
    }
    case calling:
        arrive();
        function_to_call();
    }
    from->registers = nullptr;
    const Message &arrived = arrive();
    if (received)
        *received = arrived.value;
    return arrived.status;
}

} // namespace yc::runtime

#endif
