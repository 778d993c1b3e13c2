#include "../signals.h"

#include "../library.h"
#include "../memory.h"

#include <cerrno>
#include <cstdint>
#include <signal.h>
#include <sys/auxv.h>
#include <ucontext.h>

namespace yc::runtime {
namespace {

// Generous, since the program's own handlers may come to run on it.
constexpr std::size_t signal_stack_size = std::size_t{256} * 1024;

struct sigaction previous_action;
void *previous_handlers_library;
void (*fault_observer)(Fault);
std::size_t signal_frame_size;

std::size_t largest_signal_frame() {
    constexpr std::size_t red_zone_and_alignment = 256;
    constexpr std::size_t without_wide_vectors = 5120; // for kernels that don't say
    const std::size_t stated = getauxval(AT_MINSIGSTKSZ);
    return (stated ? stated : without_wide_vectors) + red_zone_and_alignment;
}

// 0 on a CPU that is not listed.
std::uintptr_t interrupted_stack_pointer(const void *context) {
    [[maybe_unused]] const mcontext_t &cpu = static_cast<const ucontext_t *>(context)->uc_mcontext;
#if defined(__x86_64__)
    return static_cast<std::uintptr_t>(cpu.gregs[REG_RSP]);
#elif defined(__i386__)
    return static_cast<std::uintptr_t>(cpu.gregs[REG_ESP]);
#elif defined(__aarch64__)
    return cpu.sp;
#elif defined(__arm__)
    return cpu.arm_sp;
#else
    return 0;
#endif
}

bool was_sent(const siginfo_t &info) {
    return info.si_code <= 0;
}

// This is how Linux reports that another signal's frame did not fit on the stack.
bool has_no_address(const siginfo_t &info) {
    return info.si_code == SI_KERNEL;
}

bool has_previous_handler() {
    return previous_action.sa_handler != SIG_DFL && previous_action.sa_handler != SIG_IGN;
}

void pass_on(int signal, siginfo_t *info, void *context) {
    if (previous_action.sa_handler == SIG_IGN && was_sent(*info))
        return;
    if (!has_previous_handler()) {
        struct sigaction die = {};
        die.sa_handler = SIG_DFL;
        sigaction(signal, &die, nullptr);
        // Returning repeats an instruction's fault, so that a core dump shows where it was.
        if (was_sent(*info) || has_no_address(*info))
            raise(signal);
        return;
    }
    const struct sigaction action = previous_action;
    if ((action.sa_flags & SA_RESETHAND) != 0)
        previous_action.sa_handler = SIG_DFL;
    if ((action.sa_flags & SA_SIGINFO) != 0)
        action.sa_sigaction(signal, info, context);
    else
        action.sa_handler(signal);
}

void on_fault(int signal, siginfo_t *info, void *context) {
    const int saved_errno = errno;
    if (has_no_address(*info)) {
        if (const auto *top = reinterpret_cast<std::byte *>(interrupted_stack_pointer(context)))
            fault_observer({top - signal_frame_size, top});
    } else if (!was_sent(*info)) {
        const auto *address = static_cast<std::byte *>(info->si_addr);
        fault_observer({address, address});
    }
    errno = saved_errno;
    pass_on(signal, info, context);
}

} // namespace

void watch_faults(void (*observe)(Fault)) {
    fault_observer = observe;
    signal_frame_size = largest_signal_frame();
    sigaction(SIGSEGV, nullptr, &previous_action);
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_mask = previous_action.sa_mask;
    action.sa_flags =
        SA_SIGINFO | SA_ONSTACK | (previous_action.sa_flags & (SA_NODEFER | SA_RESTART));
    sigaction(SIGSEGV, &action, nullptr);
    // It may be another plugin's. Handlers can only be taken out in the reverse of their order.
    if (has_previous_handler())
        previous_handlers_library =
            keep_library_loaded(reinterpret_cast<const void *>(previous_action.sa_handler));
}

void stop_watching_faults() {
    struct sigaction installed = {};
    if (sigaction(SIGSEGV, nullptr, &installed) == 0 && installed.sa_sigaction == on_fault)
        sigaction(SIGSEGV, &previous_action, nullptr);
    let_library_unload(previous_handlers_library);
}

std::byte *add_signal_stack() {
    stack_t stack = {};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0)
        return nullptr;
    std::byte *pages = map_pages(signal_stack_size);
    if (pages) {
        stack.ss_sp = pages;
        stack.ss_size = signal_stack_size;
        stack.ss_flags = 0;
        sigaltstack(&stack, nullptr);
    }
    return pages;
}

void remove_signal_stack(std::byte *stack) {
    if (!stack)
        return;
    stack_t installed = {};
    if (sigaltstack(nullptr, &installed) == 0 && installed.ss_sp == stack) {
        installed.ss_flags = SS_DISABLE;
        sigaltstack(&installed, nullptr);
    }
    unmap_pages(stack, signal_stack_size);
}

} // namespace yc::runtime
