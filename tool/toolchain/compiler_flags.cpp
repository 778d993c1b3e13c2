#include "toolchain/compiler_flags.h"

#include "toolchain/llvm_version.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/WithColor.h>

#include <filesystem>
#include <optional>

namespace yieldc {
namespace {

using Words = std::vector<std::string>;
using namespace driver_options;

// One option with its values.
struct Flag {
    llvm::opt::Option option;
    Words words;
    std::string value;

    bool isAny(std::initializer_list<unsigned> ids) const {
        return option.isValid() &&
               llvm::any_of(ids, [&](unsigned id) { return option.matches(id); });
    }
};

std::vector<const char *> pointersTo(llvm::ArrayRef<std::string> words) {
    std::vector<const char *> pointers;
    for (const std::string &word : words)
        pointers.push_back(word.c_str());
    return pointers;
}

std::vector<Flag> splitFlags(llvm::ArrayRef<std::string> words) {
    const std::vector<const char *> pointers = pointersTo(words);
    const llvm::opt::InputArgList list(pointers.data(), pointers.data() + pointers.size());
    std::vector<Flag> flags;
    for (unsigned next = 0; next < words.size();) {
        const unsigned first = next;
        const auto arg =
            getDriverOptTable().ParseOneArg(list, next, llvm::opt::Visibility(ClangOption));
        next = std::min<unsigned>(next, words.size());
        flags.push_back({arg ? arg->getOption() : llvm::opt::Option(nullptr, nullptr),
                         words.slice(first, next - first).vec(),
                         arg && arg->getNumValues() > 0 ? arg->getValue() : ""});
    }
    return flags;
}

void anchorPath(Flag &flag, const std::filesystem::path &directory) {
    const std::string path = (directory / flag.value).string();
    const bool namesFolder = flag.isAny({OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter,
                                         OPT_isysroot, OPT__sysroot_EQ}) &&
                             !flag.value.starts_with("=");
    // A forced include that is not in the directory is looked for on the include path.
    const bool namesFile = flag.isAny({OPT_include, OPT_imacros}) && llvm::sys::fs::exists(path);
    if (namesFolder || namesFile) {
        std::string &word = flag.words.back();
        word.replace(word.size() - flag.value.size(), flag.value.size(), path);
    }
}

// Such a flag has no bearing on what the source means, or would make Clang write or load a file.
bool isIrrelevant(const Flag &flag) {
    static const llvm::Regex bySpelling(
        "^(-Wp,-M|-W[al],|--?specs|--?param|--?coverage|-save-temps|-v$|"
        "-f(plugin|pass-plugin|profile|test-coverage|lto|time-|dump-|diagnostics-format))");
    if (flag.isAny({OPT_undef})) // which Clang files among the linker's
        return false;
    return flag.isAny({OPT_o, OPT_Action_Group, OPT_M_Group, OPT_DebugInfo_Group, OPT_Link_Group,
                       OPT_l, OPT_Xassembler, OPT__serialize_diags}) ||
           bySpelling.match(flag.words.front());
}

bool mayBeGccOnly(const Flag &flag) {
    static const llvm::Regex families("^-([fmgW]|O.|no-|pass-exit-codes)");
    return families.match(flag.words.front());
}

// What Clang's driver, or its description of the target, has against a command.
std::optional<std::string> objection(Words command, const std::string &input) {
    command.insert(command.end(), {"-fsyntax-only", input});
    clang::TextDiagnosticBuffer messages;
    const StandaloneDiagnostics diagnostics(messages);
    clang::CreateInvocationOptions options;
    options.Diags = diagnostics.engine;
    if (const auto invocation = clang::createInvocation(pointersTo(command), options))
        createTargetInfo(*diagnostics.engine, *invocation);
    if (messages.err_begin() == messages.err_end())
        return std::nullopt;
    return messages.err_begin()->second;
}

// A precompiled header is another compiler's, and Clang's driver would pick it up for -include.
void readHeadersAsText(std::vector<Flag> &flags) {
    for (std::size_t i = 0; i < flags.size(); ++i) {
        Flag &flag = flags[i];
        if (flag.isAny({OPT_include}))
            flag.words = {"-Xclang", "-include", "-Xclang", flag.value};
        else if (flag.isAny({OPT_Xclang}) && flag.value == "-include-pch" && i + 1 < flags.size())
            flag.words = flags[i + 1].words = {};
    }
    std::erase_if(flags, [](const Flag &flag) { return flag.words.empty(); });
}

Words withFlags(Words command, llvm::ArrayRef<Flag> flags) {
    for (const Flag &flag : flags)
        llvm::append_range(command, flag.words);
    return command;
}

// Clang knows some of GCC's flags by name, but not with this value or for this target.
void dropRejected(std::vector<Flag> &flags, const Words &command, const std::string &input) {
    std::vector<Flag> certain;
    llvm::copy_if(flags, std::back_inserter(certain), std::not_fn(mayBeGccOnly));
    Words accepted = withFlags(command, certain);
    if (objection(accepted, input))
        return;
    std::erase_if(flags, [&](const Flag &flag) {
        if (!mayBeGccOnly(flag))
            return false;
        const auto reason = objection(withFlags(accepted, flag), input);
        if (!reason)
            accepted = withFlags(accepted, flag);
        else if (flag.isAny({OPT_march_EQ, OPT_mcpu_EQ, OPT_mabi_EQ}))
            llvm::WithColor::warning(llvm::errs(), "yieldc")
                << "reading the source without " << flag.words.front() << ": " << *reason << '\n';
        return reason.has_value();
    });
}

} // namespace

Words flagsOfCommand(const Words &command, const std::string &directory) {
    std::vector<Flag> flags = splitFlags(llvm::ArrayRef(command).drop_front());
    std::erase_if(flags, [](const Flag &flag) { return flag.isAny({OPT_INPUT, OPT__DASH_DASH}); });
    for (Flag &flag : flags)
        anchorPath(flag, directory);
    return withFlags({}, flags);
}

llvm::Error appendParsingFlags(Words &command, const Words &words, const std::string &input) {
    std::vector<Flag> flags = splitFlags(words);
    for (const Flag &flag : flags) {
        if (!flag.option.isValid())
            return llvm::createStringError("compiler flag '" + flag.words.front() +
                                           "' needs a value");
    }
    std::erase_if(flags, [&](const Flag &flag) {
        return isIrrelevant(flag) || (flag.isAny({OPT_UNKNOWN}) && mayBeGccOnly(flag)) ||
               (flag.isAny({OPT_INPUT}) && flag.value == input);
    });
    for (const Flag &flag : flags) {
        if (flag.isAny({OPT_INPUT}))
            return llvm::createStringError("'" + flag.value +
                                           "' is not a compiler flag; the file goes before '--', "
                                           "and a compiler is named with --compiler");
    }
    readHeadersAsText(flags);

    if (objection(withFlags(command, flags), input)) {
        dropRejected(flags, command, input);
        if (const auto reason = objection(withFlags(command, flags), input))
            return llvm::createStringError("in the compiler flags: " + *reason);
    }
    command = withFlags(command, flags);
    return llvm::Error::success();
}

} // namespace yieldc
