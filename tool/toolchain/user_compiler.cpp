#include "toolchain/user_compiler.h"

#include "toolchain/cl_flags.h"
#include "toolchain/llvm_version.h"

#include <clang/Driver/Types.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <cstdio>

namespace yieldc {
namespace {

using llvm::StringRef;
using namespace driver_options;

std::string shellWord(StringRef word) {
    return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

bool isAssignment(StringRef word) {
    return llvm::Regex("^[A-Za-z_][A-Za-z0-9_]*=[^/]*$|^[A-Z_][A-Z0-9_]*=").match(word);
}

bool hasCompilersName(StringRef word) {
    static const llvm::Regex name(R"((^|[-/])(g?cc|sdcc|[gc]\+\+|clang(\+\+)?)(-?[0-9.]+)?$)");
    return (name.match(word) || takesClFlags(llvm::sys::path::filename(word))) &&
           !isAssignment(word);
}

bool isSourceFile(StringRef word) {
    namespace types = clang::driver::types;
    return types::lookupTypeForExtension(llvm::sys::path::extension(word).substr(1)) !=
           types::TY_INVALID;
}

bool canRun(const std::string &program) {
    const auto path = llvm::sys::findProgramByName(program);
    return path && llvm::sys::fs::can_execute(*path);
}

bool namesProgram(const std::string &word, const std::filesystem::path &folder) {
    return hasCompilersName(word) ||
           (!isSourceFile(word) &&
            canRun(StringRef(word).contains('/') ? (folder / word).string() : word));
}

// How many words come before the compiler's flags. A launcher may have flags and arguments of its
// own, as in `env -u X sh wrapper.sh -c a.c`, so only a compiler's name ends the search.
std::size_t lengthOfProgram(const CommandWords &command, const std::filesystem::path &folder) {
    std::size_t length = 1;
    for (std::size_t i = 1; i < command.size(); ++i) {
        const bool isAdjacent = i == length, isComplete = hasCompilersName(command[length - 1]);
        if (isComplete && !isAdjacent)
            break;
        const std::vector<Flag> pair = splitFlags({command[i - 1], command[i]});
        if (pair.empty() || !pair.back().isAny({OPT_INPUT}) || isSourceFile(command[i]))
            continue;
        if ((isAdjacent && !isComplete) || namesProgram(command[i], folder))
            length = i + 1;
    }
    return length;
}

StringRef firstComplaint(StringRef output) {
    for (const StringRef line : llvm::split(output, '\n'))
        if (line.contains("error"))
            return line;
    return output.trim().substr(output.trim().rfind('\n') + 1);
}

} // namespace

std::string UserCompiler::name() const {
    return llvm::sys::path::filename(program.back()).str();
}

std::vector<Flag> UserCompiler::readFlags(llvm::ArrayRef<std::string> words) const {
    return takesClFlags(name()) ? splitFlags(translateClFlags(words)) : splitFlags(words);
}

llvm::Expected<std::string> UserCompiler::run(const CommandWords &flags) const {
    // Through the shell, since LLVM can neither give a program its folder nor read from a pipe.
    // In another locale GCC translates the lines that are looked for.
    std::string script = "exec 2>&1 </dev/null; export LC_ALL=C; cd " +
                         shellWord(std::filesystem::absolute(folder).string()) + " && exec";
    if (program.size() > 1 && isAssignment(program.front()))
        script += " env";
    for (const std::string &word : llvm::concat<const std::string>(program, flags))
        script += " " + shellWord(word);

    FILE *pipe = popen(script.c_str(), "r"); // NOLINT(bugprone-command-processor): all is quoted
    if (pipe == nullptr)
        return llvm::createStringError(llvm::sys::StrError());
    llvm::SmallString<0> output;
    llvm::Error reading = llvm::sys::fs::readNativeFileToEOF(fileno(pipe), output);
    const bool succeeded = pclose(pipe) == 0;
    if (reading)
        return reading;
    if (!succeeded)
        return llvm::createStringError(output.empty() ? "it failed without a message"
                                                      : firstComplaint(output));
    return output.str().str();
}

CompilerCall splitCommand(const CommandWords &command, const std::filesystem::path &folder) {
    const std::size_t length = lengthOfProgram(command, folder);
    CompilerCall call{{llvm::ArrayRef(command).take_front(length).vec(), folder}, {}};
    call.flags = call.compiler.readFlags(llvm::ArrayRef(command).drop_front(length));
    std::erase_if(call.flags,
                  [](const Flag &flag) { return flag.isAny({OPT_INPUT, OPT__DASH_DASH}); });
    anchorPaths(call.flags, folder);
    return call;
}

llvm::Expected<CompilerCall> namedCompiler(const std::string &text) {
    const CommandWords command = canRun(text) ? CommandWords{text} : splitWords(text);
    if (command.empty() || !(canRun(command.front()) || isAssignment(command.front())))
        return llvm::createStringError("cannot run '" + text + "', which --compiler names");
    return splitCommand(command, std::filesystem::current_path());
}

} // namespace yieldc
