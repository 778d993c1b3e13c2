// Cancels a coroutine that runs as written. Only the compiler knows its objects, so an exception
// has to destroy them. `void f() { BODY }` becomes
//
//     if (false) { yc_cancelled: finish_cancelling(); }
//     try { const unwinding yc_unwinding; { BODY } }
//     catch (const cancel_signal &) { goto yc_cancelled; }
//
// Cancelling a stack runs its guards from the innermost out. When it gets to that of `unwinding`,
// the exception unwinds all the frames up to here, and `finish_cancelling` goes on with the guards
// that lie further out. So the exception never leaves `f`, which may be noexcept.
#ifndef YIELDC_CXX_UNWINDING_HPP
#define YIELDC_CXX_UNWINDING_HPP

#include "../detail/stackful.h"

#ifdef __cpp_exceptions

namespace yc {
namespace impl {

struct cancel_signal {};

class unwinding {
public:
    unwinding() : was_unwinding_(yc_stackful_set_unwinding(true)) {
        yc_guard_enter(&guard_, cancel, nullptr);
    }
    unwinding(const unwinding &) = delete;
    unwinding &operator=(const unwinding &) = delete;
    ~unwinding() {
        yc_guard_leave(&guard_);
        yc_stackful_set_unwinding(was_unwinding_);
    }

private:
    static void cancel(void * /*unused*/) { throw cancel_signal(); }

    yc_guard guard_;
    bool was_unwinding_;
};

[[noreturn]] inline void finish_cancelling() {
    yc_stackful_finish_cancelling();
    __builtin_trap();
}

} // namespace impl
} // namespace yc

// Stands before a `catch (...)` on a stack, since cancelling runs no handler.
#define YC_PASS_CANCELLATION                                                                       \
    catch (const yc::impl::cancel_signal &) {                                                      \
        throw;                                                                                     \
    }
#define YC_GUARD_OBJECT yc_guard_enter_unless_unwinding
#else
#define YC_GUARD_OBJECT yc_guard_enter
#endif

#endif
