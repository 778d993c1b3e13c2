#include "toolchain/compiler_probe.h"

#include "toolchain/llvm_version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using llvm::StringRef;
using namespace driver_options;

// The other flags would add nothing that Clang doesn't get from them directly.
bool bearsOnAnswer(const Flag &flag) {
    static const llvm::Regex spellings(
        "^(-[mOB]|--?std|--?ansi$|-undef$|--?target|--sysroot|-isysroot|--no-sysroot|--?specs|"
        "--driver-mode|-Xmicrosoft-|-fms-compat|--gcc-|--config|-nostd(lib)?inc|-nobuiltininc|"
        "-f(no-)?((un)?signed-char|short-|freestanding|hosted|hardened))");
    return spellings.match(flag.spelling()) && !flag.isAny({OPT_mllvm});
}

bool isMacroFlag(const Flag &flag) {
    return flag.isAny({OPT_D, OPT_U, OPT_include, OPT_imacros});
}

std::vector<Flag> flagsAddedToGcc(StringRef line, llvm::ArrayRef<Flag> given) {
    std::vector<Flag> flags = splitFlags(splitWords(line));
    std::erase_if(flags, [&](const Flag &flag) {
        const bool matters = isMacroFlag(flag) || llvm::Regex("^-[fmO]").match(flag.spelling());
        return !matters ||
               llvm::any_of(given, [&](const Flag &own) { return own.words == flag.words; });
    });
    return flags;
}

// Clang shows only the command of its front end, where few flags keep their spelling.
std::vector<Flag> flagsAddedToClang(StringRef line) {
    std::vector<Flag> flags = splitFlags(splitWords(line));
    std::erase_if(flags, [](const Flag &flag) {
        return !flag.isAny({OPT_D, OPT_U, OPT_include, OPT_imacros, OPT_fshort_enums,
                            OPT_fpack_struct_EQ, OPT_ffreestanding});
    });
    return flags;
}

CompilerAnswer parseAnswer(StringRef output, llvm::ArrayRef<Flag> given,
                           const std::filesystem::path &folder) {
    CompilerAnswer answer;
    bool inSearchList = false;
    for (StringRef line : llvm::split(output, '\n')) {
        inSearchList =
            line.starts_with("#include <...>") || (inSearchList && line.starts_with(" "));
        if (inSearchList && line.consume_front(" "))
            answer.systemFolders.push_back((folder / line.rtrim('\r').str()).string());
        else if (line.consume_front("#define "))
            answer.macros.emplace(line.split(' ').first.str(), line.split(' ').second.str());
        else if (line.consume_front("Target: "))
            answer.triple = line.trim().str();
        else if (line.consume_front("COLLECT_GCC_OPTIONS="))
            answer.addedFlags = flagsAddedToGcc(line, given);
        else if (line.starts_with(" \"") && line.contains(" -cc1 "))
            answer.addedFlags = flagsAddedToClang(line);
    }
    anchorPaths(answer.addedFlags, folder);
    return answer;
}

} // namespace

std::string CompilerAnswer::macro(const std::string &name) const {
    const auto found = macros.find(name);
    return found == macros.end() ? "" : found->second;
}

llvm::Expected<CompilerAnswer> probe(const UserCompiler &compiler, llvm::ArrayRef<Flag> flags,
                                     SourceLanguage language) {
    std::vector<Flag> given;
    llvm::copy_if(flags, std::back_inserter(given), bearsOnAnswer);
    anchorPaths(given, std::filesystem::current_path());
    const auto ask = [&] {
        CommandWords words = withFlags({}, given);
        words.insert(words.end(), {"-E", "-dM", "-v",
                                   language == SourceLanguage::Cxx ? "-xc++" : "-xc", "/dev/null"});
        return compiler.run(words);
    };
    auto output = ask();
    // Beside a GCC for a machine that Clang lacks, a --target is meant for yieldc alone.
    if (!output &&
        std::erase_if(given, [](const Flag &flag) { return flag.isAny({OPT_target}); })) {
        llvm::consumeError(output.takeError());
        output = ask();
    }
    if (!output)
        return output.takeError();
    CompilerAnswer answer = parseAnswer(*output, given, compiler.folder);
    if (answer.triple.empty())
        return llvm::createStringError("it doesn't answer '-E -dM -v' as GCC and Clang do");
    return answer;
}

} // namespace yieldc
