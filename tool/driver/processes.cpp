#include "driver/processes.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace yieldc {
namespace {

std::vector<char *> argumentVector(const std::vector<std::string> &command) {
    std::vector<char *> pointers;
    for (const std::string &word : command)
        pointers.push_back(const_cast<char *>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

llvm::Error cannotRun(const std::vector<std::string> &command, int error) {
    return llvm::createStringError("cannot run '" + command.front() +
                                   "': " + llvm::sys::StrError(error));
}

bool isIgnored(int signal) {
    struct sigaction action{};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

HeldMessages *currentlyHeld = nullptr;

} // namespace

llvm::Error becomeCommand(const std::vector<std::string> &command) {
    llvm::sys::unregisterHandlers(); // so that what was ignored, as under nohup, is ignored again
    execvp(command.front().c_str(), argumentVector(command).data());
    return cannotRun(command, errno);
}

Processes::Processes() {
    llvm::sys::unregisterHandlers();
    std::signal(SIGCHLD, SIG_DFL); // if it were ignored, no status could be had
    sigemptyset(&awaited_);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM})
        if (!isIgnored(signal))
            sigaddset(&awaited_, signal);
    sigprocmask(SIG_BLOCK, &awaited_, &earlierMask_);
}

Processes::~Processes() {
    llvm::sys::unregisterHandlers();
    sigprocmask(SIG_SETMASK, &earlierMask_, nullptr);
    if (fatalSignal_ != 0)
        std::raise(fatalSignal_);
}

llvm::Expected<int> Processes::run(const std::vector<std::string> &command) {
    if (fatalSignal_ != 0)
        return EXIT_FAILURE;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &earlierMask_);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    const int error = posix_spawnp(&child, command.front().c_str(), nullptr, &attributes,
                                   argumentVector(command).data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0)
        return cannotRun(command, error);

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (int signal = 0; sigwait(&awaited_, &signal) == 0 && signal != SIGCHLD) {
            kill(child, signal);
            fatalSignal_ = signal;
        }
    }
    if (WIFSIGNALED(status))
        fatalSignal_ = WTERMSIG(status);
    return fatalSignal_ != 0 ? EXIT_FAILURE : WEXITSTATUS(status);
}

HeldMessages::HeldMessages() : file_(std::tmpfile()) {
    if (file_ == nullptr)
        return;
    realStream_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(fileno(file_), STDERR_FILENO);
    currentlyHeld = this;
    static const bool showsCrashes = [] {
        llvm::sys::AddSignalHandler(
            [](void *) { llvm::errs() << (currentlyHeld ? currentlyHeld->release() : ""); },
            nullptr);
        return true;
    }();
    (void)showsCrashes;
}

HeldMessages::~HeldMessages() {
    llvm::errs() << release();
}

std::string HeldMessages::release() {
    if (file_ == nullptr)
        return {};
    currentlyHeld = nullptr;
    dup2(realStream_, STDERR_FILENO);
    close(realStream_);
    llvm::SmallString<0> text;
    lseek(fileno(file_), 0, SEEK_SET);
    llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(fileno(file_), text));
    std::fclose(std::exchange(file_, nullptr));
    return text.str().str();
}

} // namespace yieldc
