#include "toolchain/compiler_target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <array>
#include <map>
#include <optional>

namespace yieldc {
namespace {

using llvm::StringRef;

struct Answer {
    std::string triple;
    std::vector<std::string> systemFolders;
    std::map<std::string, std::string> macros;
};

// The flags that choose among a toolchain's machines and libraries.
std::vector<StringRef> toolchainFlags(const std::vector<std::string> &flags) {
    const llvm::Regex withSeparateValue("^(--sysroot|-isysroot|-target|--?specs)$");
    const llvm::Regex whole("^(-m[^l]|-ml[^l]|--sysroot=|--target=|--?specs=|-nostdinc|-stdlib=)");
    std::vector<StringRef> chosen;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (withSeparateValue.match(flags[i]) && i + 1 < flags.size()) {
            chosen.emplace_back(flags[i]);
            chosen.emplace_back(flags[++i]);
        } else if (whole.match(flags[i])) {
            chosen.emplace_back(flags[i]);
        }
    }
    return chosen;
}

// A compiler's own headers use its built-ins, so Clang needs its own in their place.
bool holdsBuiltInHeaders(StringRef folder) {
    return llvm::Regex("/(gcc(-cross)?/[^/]+|clang)/[^/]+/include(-fixed)?$").match(folder);
}

Answer parseAnswer(StringRef log, StringRef definitions) {
    Answer answer;
    bool inSearchList = false;
    for (StringRef line : llvm::split(log, '\n')) {
        if (line.consume_front("Target: "))
            answer.triple = line.trim().str();
        else if (!line.starts_with(" "))
            inSearchList = line.starts_with("#include <...>");
        else if (inSearchList && !holdsBuiltInHeaders(line))
            answer.systemFolders.push_back(line.trim().str());
    }
    for (StringRef line : llvm::split(definitions, '\n')) {
        if (line.consume_front("#define "))
            answer.macros.emplace(line.split(' ').first.str(), line.split(' ').second.str());
    }
    return answer;
}

std::optional<Answer> ask(const std::string &compiler, const std::vector<std::string> &flags,
                          bool isCxx) {
    namespace sys = llvm::sys;
    const auto program = sys::findProgramByName(compiler);
    llvm::SmallString<128> logPath, definitionsPath;
    if (!program || sys::fs::createTemporaryFile("yieldc", "log", logPath))
        return std::nullopt;
    const llvm::FileRemover logRemover(logPath);
    if (sys::fs::createTemporaryFile("yieldc", "h", definitionsPath))
        return std::nullopt;
    const llvm::FileRemover definitionsRemover(definitionsPath);

    // In another locale GCC translates the lines that are looked for.
    std::vector<StringRef> command{
        "env", "LC_ALL=C", *program, "-E", "-dM", "-v", isCxx ? "-xc++" : "-xc", "-"};
    llvm::append_range(command, toolchainFlags(flags));
    const std::array<std::optional<StringRef>, 3> streams{"", definitionsPath, logPath};
    if (sys::ExecuteAndWait("/usr/bin/env", command, std::nullopt, streams) != 0)
        return std::nullopt;
    const auto log = llvm::MemoryBuffer::getFile(logPath);
    const auto definitions = llvm::MemoryBuffer::getFile(definitionsPath);
    if (!log || !definitions)
        return std::nullopt;
    return parseAnswer((*log)->getBuffer(), (*definitions)->getBuffer());
}

// "arm-none-eabi" from "arm-none-eabi-gcc-12".
std::string tripleInName(StringRef name) {
    llvm::SmallVector<StringRef> groups;
    if (!llvm::Regex(R"(^(.+)-(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[0-9.]+)?$)")
             .match(name, &groups))
        return {};
    return llvm::Triple(groups[1]).getArch() == llvm::Triple::UnknownArch ? "" : groups[1].str();
}

bool isHost(const llvm::Triple &triple) {
    const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
    return triple.getArch() == host.getArch() && triple.getOS() == host.getOS() &&
           triple.isMusl() == host.isMusl();
}

// GCC and Clang disagree on bare-metal ARM, for one: the size of an enum, and which type is
// int32_t.
void adoptTypes(const Answer &answer, std::vector<std::string> &flags) {
    const llvm::Regex integerType("^__U?INT[A-Z0-9_]+_TYPE__$");
    for (const auto &[name, value] : answer.macros) {
        if (integerType.match(name))
            flags.insert(flags.end(),
                         {"-U" + name, ("-D" + llvm::Twine(name) + "=" + value).str()});
        else if (name == "__ARM_SIZEOF_MINIMAL_ENUM" && value == "1")
            flags.emplace_back("-fshort-enums");
    }
}

// Compilers differ in their default, and a later -std overrides this one.
void adoptStandard(const Answer &answer, std::vector<std::string> &flags) {
    const auto version = answer.macros.find("__cplusplus");
    if (version != answer.macros.end())
        flags.push_back("-std=gnu++" +
                        (version->second == "199711L" ? "98" : version->second.substr(2, 2)));
}

} // namespace

llvm::Expected<CompilerTarget> targetOf(const std::string &compiler,
                                        const std::vector<std::string> &flags, bool isCxx) {
    const StringRef name = llvm::sys::path::filename(compiler);
    const Answer answer = ask(compiler, flags, isCxx || name.contains("++"))
                              .value_or(Answer{tripleInName(name), {}, {}});

    CompilerTarget target;
    if (name.contains("++"))
        target.flags.emplace_back("--driver-mode=g++");
    adoptStandard(answer, target.flags);
    const llvm::Triple triple(llvm::Triple::normalize(answer.triple));
    if (answer.triple.empty() || isHost(triple))
        return target;
    if (triple.getArch() == llvm::Triple::UnknownArch)
        return llvm::createStringError("'" + compiler + "' compiles for " + answer.triple +
                                       ", which Clang doesn't know; give flags after '--' with a "
                                       "--target whose types have the same sizes");

    target.foreign = true;
    target.flags.push_back("--target=" + answer.triple);
    adoptTypes(answer, target.flags);
    if (!answer.macros.empty())
        target.flags.emplace_back("-nostdlibinc");
    for (const std::string &folder : answer.systemFolders)
        target.flags.insert(target.flags.end(), {"-idirafter", folder});
    return target;
}

} // namespace yieldc
