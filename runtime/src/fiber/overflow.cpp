#include "overflow.h"

#include "engine.h"
#include "system.h"

#include <cerrno>
#include <cstring>
#include <signal.h>
#include <unistd.h>

namespace yc::runtime {
namespace {

// Generous, since the program's own handlers may come to run on it.
constexpr std::size_t signal_stack_size = std::size_t{256} * 1024;

struct sigaction previous_action;

void say(const char *text) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
}

// By hand, as printf is not safe in a signal handler.
void say_number(std::size_t number) {
    char digits[24] = {};
    char *first = digits + sizeof digits - 1;
    do
        *--first = static_cast<char>('0' + number % 10);
    while ((number /= 10) > 0);
    say(first);
}

void pass_on(int signal, siginfo_t *info, void *context) {
    const bool sent = info->si_code <= 0;
    if (previous_action.sa_handler == SIG_IGN && sent)
        return;
    if (previous_action.sa_handler == SIG_DFL || previous_action.sa_handler == SIG_IGN) {
        // Returning repeats the fault, so that a core dump shows where it was.
        sigaction(signal, &previous_action, nullptr);
        if (sent)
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
    const Engine *engine = this_engine;
    if (engine && engine->current != &engine->thread && info->si_code > 0 &&
        in_guard(*engine->running().stack, info->si_addr)) {
        say("yieldc: a fiber overflowed its stack of ");
        say_number(engine->running().stack->size / 1024);
        say(" KiB. Raise the size with YC_STACK_SIZE in the environment (such as 256M), with "
            "yc_set_stack_size(), or where a private stack was asked for.\n");
    }
    errno = saved_errno;
    pass_on(signal, info, context);
}

} // namespace

void report_overflows() {
    sigaction(SIGSEGV, nullptr, &previous_action);
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_mask = previous_action.sa_mask;
    action.sa_flags =
        SA_SIGINFO | SA_ONSTACK | (previous_action.sa_flags & (SA_NODEFER | SA_RESTART));
    sigaction(SIGSEGV, &action, nullptr);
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
