// Learning of a thread's end. In glibc, that goes through these stages:
//
//     1. pthread_exit or a cancellation unwinds the stack     (see unwinding.h)
//     2. thread_local objects are destroyed, last made first   call_before_thread_locals_die
//     3. the destructors of thread keys run                    call_at_thread_end
//
// `exit` has only stage 2, for the calling thread, and then runs the atexit functions.
#pragma once

#include <cstddef>

namespace yc::runtime {

// Calls `prepare` if no thread has yet, and waits for it.
void prepare_process_once(void (*prepare)());

// Sets the function for stage 3, and takes it away from every thread.
void create_thread_end_key(void (*at_end)(void *));
void delete_thread_end_key();
// Has it called with `argument` when this thread ends. It may ask for another call.
void call_at_thread_end(void *argument);

// Has `function(token)` called before the thread_local objects that exist by now are destroyed.
// `token` is the address of a thread-local. Does nothing without memory, or in another C library.
// The call may also come from another thread, which the function must then ignore.
void call_before_thread_locals_die(void (*function)(void *), void *token);
// In a shared library, makes the outstanding calls now, so that none comes after it is unloaded.
void flush_thread_local_calls(void *token);

// Whether this is the thread that started the process.
bool is_main_thread();

// For what all threads share. No code of the user's runs under it.
void lock_process();
void unlock_process();

struct StackBounds {
    std::byte *bottom, *top;
};
// Nulls if they are unknown.
StackBounds own_stack_bounds();

} // namespace yc::runtime
