// A variable of which each thread has its own copy. It starts as zeros, and is used through a
// macro:
//
//     extern YC_THREAD_LOCAL Engine *engine_of_thread;
//     #define this_engine YC_OWN_COPY(engine_of_thread)
#pragma once

#include "system.h"

#if defined(__MINGW32__) && defined(__x86_64__)

// MinGW emulates __thread with a call for each use, and frees the variables before the runtime
// hears of the thread's end. So these lie in the section that Windows itself copies for each
// thread.
#define YC_THREAD_LOCAL __attribute__((section(".tls$")))
#define YC_OWN_COPY(variable) ::yc::runtime::own_copy_of(variable)

extern "C" unsigned long _tls_index; // of this program or DLL, among a thread's copies
extern "C" char *_tls_start;         // lies at the start of the section

namespace yc::runtime {

template <class T> inline T &own_copy_of(T &model) {
    char **copies = nullptr;
    // Volatile, since a coroutine may be on another thread after a switch.
    asm volatile("mov {%%gs:0x58, %0|%0, gs:[0x58]}" : "=r"(copies));
    const auto offset = reinterpret_cast<__UINTPTR_TYPE__>(&model) -
                        reinterpret_cast<__UINTPTR_TYPE__>(&_tls_start);
    return *reinterpret_cast<T *>(copies[_tls_index] + offset);
}

} // namespace yc::runtime

#else

#define YC_OWN_COPY(variable) variable

#if YC_HAS_LIBC
#include <stdlib.h> // for __GLIBC__
#endif

#if !YC_HAS_LIBC
#define YC_THREAD_LOCAL // there is one thread
#elif defined(                                                                                     \
    __GLIBC__) // other C libraries refuse this faster model in a library that is loaded late
#define YC_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#else
#define YC_THREAD_LOCAL __thread
#endif

#endif
