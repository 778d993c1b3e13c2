// Running the user's compiler so that whoever started yieldc can't tell the difference.
#pragma once

#include <llvm/Support/Error.h>

#include <csignal>
#include <cstdio>
#include <string>
#include <vector>

namespace yieldc {

// Turns this process into the command. It returns only if that can't be run.
llvm::Error becomeCommand(const std::vector<std::string> &command);

// Runs commands one after another. While it lives, a signal that would end yieldc goes to the
// running command instead. Its destructor then ends yieldc by that signal, or by the one that
// killed a command. So whatever is declared after it is cleaned up first.
class Processes {
public:
    Processes();
    Processes(const Processes &) = delete;
    Processes &operator=(const Processes &) = delete;
    ~Processes();

    // The exit status. After a signal it starts nothing more, and gives a failure.
    llvm::Expected<int> run(const std::vector<std::string> &command);

private:
    sigset_t awaited_{}, earlierMask_{};
    int fatalSignal_ = 0;
};

// Holds back what is written to standard error, until it is known whether it should be seen.
class HeldMessages {
public:
    HeldMessages();
    HeldMessages(const HeldMessages &) = delete;
    HeldMessages &operator=(const HeldMessages &) = delete;
    ~HeldMessages();

    // Gives standard error back, and what was written.
    std::string release();

private:
    FILE *file_;
    int realStream_ = -1;
};

} // namespace yieldc
