#include "../unwinding.h"

#include "../checkers.h"

#include <cstdlib>
#include <pthread.h>
#include <unwind.h>

// These have other names here so that they can't clash with the C++ library's declarations.
[[gnu::weak]] void *get_exception_globals() __asm__("__cxa_get_globals");
[[gnu::weak]] void end_catch() __asm__("__cxa_end_catch");

#pragma weak _Unwind_Backtrace
#pragma weak _Unwind_GetCFA
#pragma weak _Unwind_GetLanguageSpecificData
#ifdef YC_ARM_EXCEPTION_ABI
#pragma weak _Unwind_VRS_Get
#endif

#ifdef __GLIBC__
// What pthread_cleanup_push calls in C. <pthread.h> hides them from C++.
void push_cancel_buffer(__pthread_unwind_buf_t *) __asm__("__pthread_register_cancel");
void pop_cancel_buffer(__pthread_unwind_buf_t *) __asm__("__pthread_unregister_cancel");
[[noreturn]] void unwind_past(__pthread_unwind_buf_t *) __asm__("__pthread_unwind_next");
#endif

namespace yc::runtime {

ExceptionState *own_exception_state() {
    return get_exception_globals ? static_cast<ExceptionState *>(get_exception_globals()) : nullptr;
}

void end_handler() {
    end_catch();
}

#ifdef YC_ARM_EXCEPTION_ABI

// A backtrace here can't tell which frames have handlers, so any program that could have them
// counts.
const std::byte *lowest_intact_byte() {
    return own_exception_state() ? reinterpret_cast<const std::byte *>(UINTPTR_MAX) : nullptr;
}

#else

// Only a frame with language-specific data can have run anything.
const std::byte *lowest_intact_byte() {
    if (!_Unwind_Backtrace)
        return nullptr;
    const auto visit = [](_Unwind_Context *frame, void *lowest) {
        if (!_Unwind_GetLanguageSpecificData(frame))
            return _URC_NO_REASON;
        *static_cast<std::byte **>(lowest) = reinterpret_cast<std::byte *>(_Unwind_GetCFA(frame));
        return _URC_END_OF_STACK;
    };
    std::byte *lowest = nullptr;
    _Unwind_Backtrace(visit, &lowest);
    return lowest;
}

#endif

void continue_thread_exit() {
#ifdef __GLIBC__
    checkers::abandon_own_frames();
    // Pushing a buffer links it to the innermost one, at which the unwinding is to stop next.
    __pthread_unwind_buf_t buffer;
    push_cancel_buffer(&buffer);
    pop_cancel_buffer(&buffer);
    unwind_past(&buffer);
#else
    std::abort(); // no other C library unwinds
#endif
}

} // namespace yc::runtime

// Any other unwinding finds nothing here: an exception that gets this far calls std::terminate.
// `used`, since link-time optimisation does not see the references from assembly.
#ifdef YC_ARM_EXCEPTION_ABI
extern "C" [[gnu::used, gnu::visibility("hidden")]] _Unwind_Reason_Code
yc_base_personality(_Unwind_State state, _Unwind_Control_Block * /*exception*/,
                    _Unwind_Context * /*frame*/) {
    if (state == (_US_UNWIND_FRAME_STARTING | _US_FORCE_UNWIND))
        yc::runtime::on_thread_exit_at_fiber_base();
    return _URC_FAILURE;
}
#else
extern "C" [[gnu::used, gnu::visibility("hidden")]] _Unwind_Reason_Code
yc_base_personality(int /*version*/, [[maybe_unused]] _Unwind_Action actions,
                    _Unwind_Exception_Class /*kind*/, _Unwind_Exception * /*exception*/,
                    _Unwind_Context * /*frame*/) {
#ifdef __GLIBC__
    if ((actions & _UA_FORCE_UNWIND) != 0)
        yc::runtime::on_thread_exit_at_fiber_base();
#endif
    return _URC_CONTINUE_UNWIND;
}
#endif
