#include "../threads.h"

#include "../library.h"

#include <cstdlib>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
// What a C++ compiler's own code calls, by the Itanium ABI. They have other names here so that they
// can't clash with its declarations.
int register_thread_exit(void (*)(void *), void *argument,
                         void *owner) __asm__("__cxa_thread_atexit_impl");
int register_for_owner(void (*)(void *), void *argument, void *owner) __asm__("__cxa_atexit");
void run_calls_of_owner(void *owner) __asm__("__cxa_finalize");
#endif

namespace yc::runtime {
namespace {

pthread_once_t process_prepared = PTHREAD_ONCE_INIT;
pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;
pthread_key_t thread_end_key;
bool has_thread_end_key;

} // namespace

void prepare_process_once(void (*prepare)()) {
    pthread_once(&process_prepared, prepare);
}

void create_thread_end_key(void (*at_end)(void *)) {
    has_thread_end_key = pthread_key_create(&thread_end_key, at_end) == 0;
}

void delete_thread_end_key() {
    if (has_thread_end_key)
        pthread_key_delete(thread_end_key);
    has_thread_end_key = false;
}

void call_at_thread_end(void *argument) {
    if (has_thread_end_key)
        pthread_setspecific(thread_end_key, argument);
}

#ifdef __GLIBC__

// A thread's exit call can't be taken back, so one into a library would keep that loaded for as
// long as the thread lives. There the thread is given a function of glibc's own instead, which runs
// whatever is still registered under the token.
void call_before_thread_locals_die(void (*function)(void *), void *token) {
    // glibc aborts if it finds no memory for its record. This size bypasses malloc's caches.
    void *volatile room = std::malloc(4096);
    if (!room)
        return;
    std::free(room);
    if (!is_in_shared_library())
        register_thread_exit(function, token, token);
    else if (register_for_owner(function, token, token) == 0)
        register_thread_exit(run_calls_of_owner, token, token);
}

void flush_thread_local_calls(void *token) {
    if (is_in_shared_library())
        run_calls_of_owner(token);
}

#else

void call_before_thread_locals_die(void (* /*function*/)(void *), void * /*token*/) {}
void flush_thread_local_calls(void * /*token*/) {}

#endif

bool is_main_thread() {
    return syscall(SYS_gettid) == getpid();
}

void lock_process() {
    pthread_mutex_lock(&process_lock);
}

void unlock_process() {
    pthread_mutex_unlock(&process_lock);
}

StackBounds own_stack_bounds() {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return {};
    void *bottom = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return {static_cast<std::byte *>(bottom), static_cast<std::byte *>(bottom) + size};
}

} // namespace yc::runtime
