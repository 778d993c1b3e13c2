// Windows unwinds no stack when a thread ends, so only C++ exceptions are left to deal with.
#include "../unwinding.h"

#include "../messages.h"
#include "api.h"

// Under their own names, since GCC for Windows makes no weak reference under another.
extern "C" {
[[gnu::weak]] void *__cxa_get_globals();
[[gnu::weak]] void __cxa_end_catch();
}

namespace yc::runtime {
namespace {

// A weak reference finds a function that is linked in, but not one in a DLL.
template <class Function> Function *find_in_cxx_library(Function *linked, const char *name) {
    if (linked)
        return linked;
    const char *const libraries[] = {"libstdc++-6.dll", "libc++.dll"};
    for (const char *library : libraries)
        if (const HMODULE module = GetModuleHandleA(library))
            return reinterpret_cast<Function *>(
                reinterpret_cast<void *>(GetProcAddress(module, name)));
    return nullptr;
}

} // namespace

ExceptionState *own_exception_state() {
    auto *get = find_in_cxx_library(__cxa_get_globals, "__cxa_get_globals");
    return get ? static_cast<ExceptionState *>(get()) : nullptr;
}

void end_handler() {
    find_in_cxx_library(__cxa_end_catch, "__cxa_end_catch")();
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
