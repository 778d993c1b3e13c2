// Guards: what a stackful coroutine must undo if it is destroyed while it is suspended.
#include "stackful.h"

using namespace yc::runtime;

void yc_stackful_end_handler(void * /*unused*/) {
    end_handler();
}

void yc_guard_enter(yc_guard *guard, void (*cancel)(void *), void *locals) {
    yc_stackful &coroutine = need_innermost();
    *guard = {coroutine.cleanups, cancel, locals};
    coroutine.cleanups = guard;
}

void yc_guard_leave(yc_guard *guard) {
    need_innermost().cleanups = guard->outer;
}

yc_bool yc_stackful_set_unwinding(yc_bool is_unwinding) {
    // An unoptimised std::exchange would need the C++ library.
    yc_stackful &coroutine = need_innermost();
    const yc_bool was_unwinding = coroutine.is_unwinding;
    coroutine.is_unwinding = is_unwinding;
    return was_unwinding;
}

void yc_guard_enter_unless_unwinding(yc_guard *guard, void (*cancel)(void *), void *object) {
    yc_stackful &coroutine = need_innermost();
    *guard = {coroutine.cleanups, coroutine.is_unwinding ? +[](void *) {} : cancel, object};
    coroutine.cleanups = guard;
}

void yc_stackful_finish_cancelling(void) {
    unwind(need_innermost());
}
