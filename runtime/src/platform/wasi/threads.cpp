// A WASI program is one module with one thread, which ends only with `exit`.
#include "../threads.h"

#include "../library.h"

// Takes a call to make at exit, as for a static object.
int register_exit_call(void (*)(void *), void *argument, void *owner) __asm__("__cxa_atexit");
// The linker defines these.
extern "C" std::byte __stack_low, __stack_high;

namespace yc::runtime {

void create_thread_end_key(void (* /*at_end*/)(void *)) {}
void delete_thread_end_key() {}
void call_at_thread_end(void * /*argument*/) {}

void call_before_thread_locals_die(void (*function)(void *), void *token) {
    register_exit_call(function, token, nullptr);
}

void flush_thread_local_calls(void * /*token*/) {}

bool is_main_thread() {
    return true;
}

void lock_process() {}
void unlock_process() {}

StackBounds own_stack_bounds() {
    return {&__stack_low, &__stack_high};
}

bool is_in_shared_library() {
    return false;
}

void watch_for_exit() {}

bool is_process_exiting() {
    return true; // only a destructor function asks
}

} // namespace yc::runtime
