// Windows unwinds no stack when a thread ends, so only C++ exceptions are left to deal with.
#include "../unwinding.h"

#include "../messages.h"
#include "api.h"

// GCC for Windows makes a reference weak only if the function is called, and by its own name.
extern "C" {
[[gnu::weak]] void *__cxa_get_globals();
[[gnu::weak]] void __cxa_end_catch();
}

namespace yc::runtime {
namespace {

// A weak reference finds a function that is linked in, but not one in a DLL.
void *find_in_cxx_dll(const char *name) {
    const char *const libraries[] = {"libstdc++-6.dll", "libc++.dll"};
    for (const char *library : libraries)
        if (const HMODULE module = GetModuleHandleA(library))
            return reinterpret_cast<void *>(GetProcAddress(module, name));
    return nullptr;
}

} // namespace

ExceptionState *own_exception_state() {
    if (__cxa_get_globals)
        return static_cast<ExceptionState *>(__cxa_get_globals());
    auto *get = reinterpret_cast<ExceptionState *(*)()>(find_in_cxx_dll("__cxa_get_globals"));
    return get ? get() : nullptr;
}

void end_handler() {
    if (__cxa_end_catch)
        __cxa_end_catch();
    else
        reinterpret_cast<void (*)()>(find_in_cxx_dll("__cxa_end_catch"))();
}

const std::byte *lowest_intact_byte() {
    return nullptr;
}

void continue_thread_exit() {
    fatal("yieldc", "a thread ended inside a fiber");
}

} // namespace yc::runtime

// What the frame at the base of a thread does, for the one at the base of a fiber. If a C++
// exception goes on from where it was thrown, its library calls std::terminate.
extern "C" [[gnu::used]] EXCEPTION_DISPOSITION
yc_base_handler(EXCEPTION_RECORD *record, void * /*frame*/, CONTEXT *cpu, void * /*dispatch*/) {
    constexpr DWORD thrown_by_gcc = 0x20474343;
    if (record->ExceptionCode == thrown_by_gcc)
        return ExceptionContinueExecution;
    EXCEPTION_POINTERS exception{record, cpu};
    const LONG verdict = UnhandledExceptionFilter(&exception);
    if (verdict == EXCEPTION_EXECUTE_HANDLER)
        TerminateProcess(GetCurrentProcess(), record->ExceptionCode);
    return verdict == EXCEPTION_CONTINUE_EXECUTION ? ExceptionContinueExecution
                                                   : ExceptionContinueSearch;
}
