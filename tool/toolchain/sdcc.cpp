#include "toolchain/sdcc.h"

#include "toolchain/llvm_version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using llvm::StringRef;
using namespace driver_options;

// The flags that choose SDCC's own macros and folders.
bool choosesSdccTarget(const Flag &flag) {
    static const llvm::Regex spellings(
        "^(-m|--(model-|std-|stack-auto|xstack$|fsigned-char|nostdinc|use-non-free|[a-z-]*reent))");
    return spellings.match(flag.spelling());
}

bool isForPreprocessor(const Flag &flag) {
    return flag.isAny({OPT_D, OPT_U, OPT_I, OPT_include, OPT_isystem, OPT_iquote});
}

CommandWords wordsOf(llvm::ArrayRef<Flag> flags, bool (*isWanted)(const Flag &)) {
    CommandWords words;
    for (const Flag &flag : llvm::make_filter_range(flags, isWanted))
        llvm::append_range(words, flag.words);
    return words;
}

CommandWords joined(CommandWords words, const CommandWords &more) {
    llvm::append_range(words, more);
    return words;
}

// From the output of -E -dM. Clang defines those of ISO C by itself, for the standard given here.
CommandWords flagsForSdccMacros(StringRef output) {
    CommandWords words{"-std=gnu89", "-fsigned-char"};
    for (StringRef line : llvm::split(output, '\n')) {
        if (!line.consume_front("#define "))
            continue;
        const auto [name, value] = line.split(' ');
        if (name == "__STDC_VERSION__" && value >= "1999")
            words[0] = value < "2011" ? "-std=gnu99" : value < "2018" ? "-std=gnu11" : "-std=gnu23";
        else if (name == "__SDCC_CHAR_UNSIGNED")
            words[1] = "-funsigned-char";
        if (!name.starts_with("__STDC_") || name.starts_with("__STDC_NO_"))
            words.push_back(("-D" + name + "=" + value).str());
    }
    return words;
}

// From the output of --print-search-dirs, which lists folders under headings.
CommandWords flagsForSdccFolders(StringRef output) {
    CommandWords words{"-nostdinc"};
    StringRef heading;
    for (const StringRef line : llvm::split(output, '\n')) {
        if (line.ends_with(":"))
            heading = line;
        else if (heading == "includedir:" && !line.empty())
            words.insert(words.end(), {"-idirafter", line.str()});
    }
    return words;
}

// Each expands to an empty attribute, which may stand in all of their places and can be found.
CommandWords flagsForSdccKeywords() {
    const std::string nothing = "__attribute__(())";
    CommandWords words;
    for (const char *keyword :
         {"__data", "__near", "__idata", "__pdata", "__xdata", "__far", "__code", "__at(address)",
          "__critical", "__reentrant", "__naked", "__banked", "__nonbanked", "__interrupt(...)",
          "__using(bank)", "__trap", "__sdcccall(version)", "__preserves_regs(...)"})
        words.push_back(std::string("-D") + keyword + "=" + nothing);
    for (const char *type : {"__bit=_Bool", "__sbit=volatile _Bool", "__sfr=volatile unsigned char",
                             "__sfr16=volatile unsigned int", "__sfr32=volatile unsigned long"})
        words.push_back(std::string("-D") + type + " " + nothing);
    return words;
}

// SDCC 4.2 has no flag for only checking a file.
bool sdccCompiles(const UserCompiler &compiler, const CommandWords &words) {
    llvm::SmallString<128> folder;
    if (llvm::sys::fs::createUniqueDirectory("yieldc", folder))
        return false;
    const bool succeeds = !llvm::errorToBool(
        compiler.run(joined(words, {"-S", "-o", folder.str().str() + "/input.asm"})).takeError());
    llvm::consumeError(llvm::errorCodeToError(llvm::sys::fs::remove_directories(folder)));
    return succeeds;
}

} // namespace

bool isSdcc(StringRef compilerName) {
    return llvm::Regex("^sdcc(-[0-9.]+)?$").match(compilerName);
}

llvm::Expected<ClangCommand> clangCommandForSdcc(const UserCompiler &compiler,
                                                 std::vector<Flag> flags, const std::string &input,
                                                 const std::string &ownHeaders) {
    anchorPaths(flags, std::filesystem::current_path());
    const CommandWords target = wordsOf(flags, choosesSdccTarget);
    const CommandWords forPreprocessor = wordsOf(flags, isForPreprocessor);
    std::string macros, folders;
    llvm::Error failure =
        compiler.run(joined(target, {"-E", "-dM", "-xc", "/dev/null"})).moveInto(macros);
    if (!failure)
        failure = compiler.run(joined(target, {"--print-search-dirs"})).moveInto(folders);
    if (failure)
        return llvm::createStringError("'" + compiler.name() + "' could not be asked for its " +
                                       "macros and headers: " + llvm::toString(std::move(failure)));

    ClangCommand command;
    command.words = {"clang",        "--no-default-config", "-w",
                     "--target=avr", "-fshort-enums",       "-ffreestanding",
                     "-U__AVR",      "-U__AVR__",           "-UAVR"};
    for (const CommandWords &part : {flagsForSdccMacros(macros), flagsForSdccKeywords(),
                                     forPreprocessor, flagsForSdccFolders(folders)})
        llvm::append_range(command.words, part);
    command.words.insert(command.words.end(),
                         {"-idirafter", ownHeaders, "-xc", "-Wno-everything", input});

    command.facts.whySizesAreUnknown = "Clang has none of SDCC's targets";
    command.facts.targetWithoutFibers = "SDCC's targets";
    command.facts.passesStructs = false;
    const CommandWords check =
        joined(joined(target, forPreprocessor),
               {"-I" + ownHeaders, "-xc", std::filesystem::absolute(input).string()});
    command.facts.acceptsInput = [compiler, check] { return sdccCompiles(compiler, check); };
    return command;
}

} // namespace yieldc
