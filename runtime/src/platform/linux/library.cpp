#include "../library.h"

#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

// The linker defines this at the start of the program or library that it is making.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;

// Weak, so that a static program needs no dynamic loader, and an older glibc no -ldl.
#pragma weak dladdr
#pragma weak dlsym
#pragma weak dlclose
#pragma weak dlerror

namespace yc::runtime {
namespace {

bool exit_has_begun = false;

} // namespace

bool is_in_shared_library() {
    const auto own_headers = reinterpret_cast<unsigned long>(&__ehdr_start) + __ehdr_start.e_phoff;
    return own_headers != getauxval(AT_PHDR);
}

void *keep_library_loaded(const void *code) {
    Dl_info found;
    if (!dladdr || !dlsym || dladdr(code, &found) == 0 || found.dli_fbase == &__ehdr_start)
        return nullptr;
    // Naming dlopen, even weakly, makes the linker warn of it in every static program.
    auto *open_library =
        reinterpret_cast<void *(*)(const char *, int)>(dlsym(RTLD_DEFAULT, "dlopen"));
    void *library = open_library ? open_library(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (!library)
        dlerror(); // or the program would take this error for one of its own
    return library;
}

void let_library_unload(void *library) {
    if (library)
        dlclose(library);
}

// At exit, atexit functions run before a library's destructor functions. At unloading, after them.
void watch_for_exit() {
    std::atexit([] { exit_has_begun = true; });
}

bool is_process_exiting() {
    return exit_has_begun;
}

} // namespace yc::runtime
