#include "../library.h"

#include "api.h"

// The linker defines this at the start of the program or DLL that it is making.
extern "C" IMAGE_DOS_HEADER __ImageBase;

namespace yc::runtime {

bool is_in_shared_library() {
    return static_cast<void *>(&__ImageBase) != GetModuleHandleA(nullptr);
}

// Windows itself knows, so there is nothing to watch.
void watch_for_exit() {}

bool is_process_exiting() {
    // By name, so that a program needs no -lntdll.
    const FARPROC found = GetProcAddress(GetModuleHandleA("ntdll.dll"), "RtlDllShutdownInProgress");
    return reinterpret_cast<BOOLEAN(NTAPI *)()>(reinterpret_cast<void *>(found))() != 0;
}

} // namespace yc::runtime
