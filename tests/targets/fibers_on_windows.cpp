// What fibers need of Windows itself. The argument names a scene.
#include <yieldc/fiber.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <thread>
#include <windows.h>

namespace {

yc_fiber_status resume(yc_fiber *fiber) {
    return yc_fiber_resume(fiber, nullptr, nullptr);
}

void yield() {
    yc_fiber_yield(nullptr, nullptr);
}

// Frames of several pages, which the compiler has to probe.
[[gnu::noinline]] long descend(long kibibytes, void (*at_bottom)()) {
    volatile char room[16 * 1024];
    room[0] = 1;
    if (kibibytes <= 16) {
        at_bottom();
        return room[0];
    }
    return descend(kibibytes - 16, at_bottom) + room[0];
}

void *throw_from_the_depths(void *kibibytes) {
    yield();
    try {
        descend(*static_cast<long *>(kibibytes), [] {
            yield();
            throw std::string("caught");
        });
    } catch (const std::string &text) {
        yield();
        std::printf("%s %ld\n", text.c_str(), *static_cast<long *>(kibibytes));
    }
    return nullptr;
}

// The second goes down through pages that the first has committed since it last ran.
void grow() {
    long depths[] = {8192, 4096, 16384};
    yc_fiber *fibers[] = {yc_fiber_create(throw_from_the_depths, &depths[0]),
                          yc_fiber_create(throw_from_the_depths, &depths[1]),
                          yc_fiber_create_private(throw_from_the_depths, &depths[2], 0)};
    for (int turn = 0; turn < 4; turn++) {
        for (yc_fiber *fiber : fibers)
            resume(fiber);
        yc_fiber_trim();
    }
    try {
        descend(512, [] { throw 1; });
    } catch (int) {
        std::puts("and on the thread's own stack");
    }
}

void *report_committed_size(void * /*unused*/) {
    ULONG_PTR lowest = 0, highest = 0;
    GetCurrentThreadStackLimits(&lowest, &highest);
    std::size_t committed = 0;
    MEMORY_BASIC_INFORMATION region;
    for (ULONG_PTR next = lowest; next < highest; next += region.RegionSize) {
        VirtualQuery(reinterpret_cast<void *>(next), &region, sizeof region);
        committed += region.State == MEM_COMMIT ? region.RegionSize : 0;
    }
    std::printf("%d MiB reserved, %s committed\n", static_cast<int>((highest - lowest) >> 20),
                committed <= 128 * 1024 ? "little" : "much");
    return nullptr;
}

void *overflow(void * /*unused*/) {
    descend(1024, [] {});
    return nullptr;
}

void *throw_out(void * /*unused*/) {
    throw 1;
}

void *fault(void *null) {
    *static_cast<volatile int *>(null) = 0;
    return nullptr;
}

[[noreturn]] void end_with(const char *words) {
    std::puts(words);
    std::fflush(stdout);
    std::_Exit(0);
}

void *wait_with_a_cleanup(void *words) {
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(
        &cleanup,
        [](void *text) {
            std::printf("%s %d\n", static_cast<char *>(text), std::uncaught_exceptions());
        },
        words);
    yield();
    yc_fiber_pop_cleanup(&cleanup);
    return nullptr;
}

DWORD WINAPI leave_a_fiber_waiting(void *words) {
    resume(yc_fiber_create(wait_with_a_cleanup, words));
    return 0;
}

void end_threads() {
    static char standard[] = "std::thread", native[] = "CreateThread", first[] = "exit";
    std::thread(leave_a_fiber_waiting, standard).join();
    WaitForSingleObject(CreateThread(nullptr, 0, leave_a_fiber_waiting, native, 0, nullptr),
                        INFINITE);
    leave_a_fiber_waiting(first);
}

void *end_the_thread(void * /*unused*/) {
    ExitThread(0);
}

// tests/runtime/programs/plugin.c leaves three cleanups pending each time.
void load_and_unload() {
    int cleanups = 0;
    for (int round = 0; round < 10; round++) {
        const HMODULE plugin = LoadLibraryA("plugin.dll");
        void *work = reinterpret_cast<void *>(GetProcAddress(plugin, "work"));
        reinterpret_cast<void (*)(int *)>(work)(&cleanups);
        FreeLibrary(plugin);
    }
    std::printf("%d cleanups, %s\n", cleanups,
                GetModuleHandleA("plugin.dll") ? "still loaded" : "unloaded");
}

} // namespace

int main(int /*count*/, char **words) {
    const std::string scene = words[1];
    std::set_terminate([] { end_with("terminate"); });
    if (scene == "overflow" || scene == "fault")
        SetUnhandledExceptionFilter([](EXCEPTION_POINTERS *exception) -> LONG {
            const bool overflowed =
                exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW;
            end_with(overflowed ? "stack overflow" : "another exception");
        });
    if (scene == "grow")
        grow();
    else if (scene == "commit")
        resume(yc_fiber_create(report_committed_size, nullptr));
    else if (scene == "overflow")
        resume(yc_fiber_create_private(overflow, nullptr, 256 * 1024));
    else if (scene == "throw")
        resume(yc_fiber_create(throw_out, nullptr));
    else if (scene == "fault")
        resume(yc_fiber_create(fault, nullptr));
    else if (scene == "threads")
        end_threads();
    else if (scene == "exit")
        std::thread([] { resume(yc_fiber_create(end_the_thread, nullptr)); }).join();
    else if (scene == "unload")
        load_and_unload();
}
