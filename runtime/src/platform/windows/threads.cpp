#include "../threads.h"

#include "../library.h"
#include "../thread_local.h"
#include "api.h"

// What a C++ compiler's own code calls for a thread_local. MinGW's C library has it too.
int register_thread_exit(void (*)(void *), void *argument,
                         void *owner) __asm__("__cxa_thread_atexit");
extern "C" void *__dso_handle;

namespace yc::runtime {
namespace {

constexpr int most_calls_at_thread_end = 4; // as for a POSIX thread's keys

INIT_ONCE process_prepared = INIT_ONCE_STATIC_INIT;
SRWLOCK process_lock = SRWLOCK_INIT;
DWORD thread_end_slot = TLS_OUT_OF_INDEXES;
void (*thread_end_function)(void *);
YC_THREAD_LOCAL StackBounds stack_of_thread;

// The loader calls this when any thread starts or ends, for as long as the library is loaded.
void NTAPI on_thread_event(void * /*module*/, DWORD event, void * /*reserved*/) {
    if (event != DLL_THREAD_DETACH || thread_end_slot == TLS_OUT_OF_INDEXES)
        return;
    for (int calls = 0; calls < most_calls_at_thread_end; calls++) {
        void *argument = TlsGetValue(thread_end_slot);
        if (!argument)
            return;
        TlsSetValue(thread_end_slot, nullptr);
        thread_end_function(argument);
    }
}

// The linker sorts these sections by name. The C library destroys thread_local objects in XLB, and
// winpthreads forgets the thread in XLF.
[[gnu::used, gnu::section(".CRT$XLE")]] const PIMAGE_TLS_CALLBACK thread_event = on_thread_event;

} // namespace

void prepare_process_once(void (*prepare)()) {
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize(&process_prepared, 0, &is_first, nullptr) && is_first) {
        prepare();
        InitOnceComplete(&process_prepared, 0, nullptr);
    }
}

void create_thread_end_key(void (*at_end)(void *)) {
    thread_end_function = at_end;
    thread_end_slot = TlsAlloc();
}

void delete_thread_end_key() {
    TlsFree(thread_end_slot);
    thread_end_slot = TLS_OUT_OF_INDEXES;
}

void call_at_thread_end(void *argument) {
    TlsSetValue(thread_end_slot, argument);
}

// A call can't be taken back, so a DLL that may be unloaded asks for none.
void call_before_thread_locals_die(void (*function)(void *), void *token) {
    if (!is_in_shared_library())
        register_thread_exit(function, token, &__dso_handle);
}

void flush_thread_local_calls(void * /*token*/) {}

// The thread that runs the constructors of a program is its first.
static const DWORD first_thread = GetCurrentThreadId();

bool is_main_thread() {
    return GetCurrentThreadId() == first_thread;
}

void lock_process() {
    AcquireSRWLockExclusive(&process_lock);
}

void unlock_process() {
    ReleaseSRWLockExclusive(&process_lock);
}

// While a fiber runs, Windows gives its stack instead. So the engine asks before the first does.
StackBounds own_stack_bounds() {
    StackBounds &bounds = YC_OWN_COPY(stack_of_thread);
    if (!bounds.top) {
        ULONG_PTR bottom = 0, top = 0;
        GetCurrentThreadStackLimits(&bottom, &top);
        bounds = {reinterpret_cast<std::byte *>(bottom), reinterpret_cast<std::byte *>(top)};
    }
    return bounds;
}

} // namespace yc::runtime
