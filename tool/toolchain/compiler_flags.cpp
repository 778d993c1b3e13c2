#include "toolchain/compiler_flags.h"

#include "toolchain/llvm_version.h"

#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using namespace driver_options;

bool isIrrelevant(const Flag &flag) {
    static const llvm::Regex bySpelling(
        "^(-W[al],|--?specs|--?param|--?coverage|-save-temps|-v$|"
        "-f(plugin|pass-plugin|profile|test-coverage|lto|time-|dump-|diagnostics-format|deps-|"
        "module-mapper|opt-info|stack-usage|callgraph-info))");
    if (flag.isAny({OPT_undef})) // which Clang files among the linker's
        return false;
    return flag.isAny({OPT_INPUT, OPT_o, OPT_Action_Group, OPT_M_Group, OPT_DebugInfo_Group,
                       OPT_Link_Group, OPT_l, OPT_Xassembler, OPT__serialize_diags}) ||
           bySpelling.match(flag.spelling());
}

bool mayBeGccOnly(const Flag &flag) {
    static const llvm::Regex families("^-([fmgW]|O.|no-|pass-exit-codes)");
    return families.match(flag.spelling());
}

bool isIgnoredByClang(const Flag &flag) {
    return mayBeGccOnly(flag) &&
           flag.isAny({OPT_UNKNOWN, OPT_clang_ignored_f_Group, OPT_clang_ignored_m_Group,
                       OPT_clang_ignored_gcc_optimization_f_Group,
                       OPT_clang_ignored_legacy_options_Group});
}

struct DriverVerdict {
    std::string objection; // of Clang's driver, or of its description of the target
    llvm::IntrusiveRefCntPtr<clang::TargetInfo> target;
};

DriverVerdict tryCommand(CommandWords command, const std::string &input) {
    command.insert(command.end(), {"-fsyntax-only", input});
    clang::TextDiagnosticBuffer messages;
    const StandaloneDiagnostics diagnostics(messages);
    clang::CreateInvocationOptions options;
    options.Diags = diagnostics.engine;
    DriverVerdict verdict;
    if (const auto invocation = clang::createInvocation(pointersTo(command), options))
        verdict.target = createTargetInfo(*diagnostics.engine, *invocation);
    if (messages.err_begin() != messages.err_end())
        verdict.objection = messages.err_begin()->second;
    return verdict;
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

// Clang knows some of GCC's flags by name, but not with this value or for this target.
void dropRejected(std::vector<Flag> &flags, const CommandWords &command, const std::string &input,
                  std::vector<DroppedFlag> &dropped) {
    std::vector<Flag> certain;
    llvm::copy_if(flags, std::back_inserter(certain), std::not_fn(mayBeGccOnly));
    CommandWords accepted = withFlags(command, certain);
    if (!tryCommand(accepted, input).objection.empty())
        return;
    std::erase_if(flags, [&](const Flag &flag) {
        if (!mayBeGccOnly(flag))
            return false;
        const std::string objection = tryCommand(withFlags(accepted, flag), input).objection;
        if (objection.empty())
            accepted = withFlags(accepted, flag);
        else
            dropped.push_back({flag, objection});
        return !objection.empty();
    });
}

} // namespace

llvm::Error checkFlags(llvm::ArrayRef<Flag> flags, const std::string &input) {
    for (const Flag &flag : flags) {
        if (!flag.option.isValid())
            return llvm::createStringError("compiler flag '" + flag.spelling() + "' needs a value");
        if (flag.isAny({OPT_INPUT}) && flag.value != input)
            return llvm::createStringError("'" + flag.value +
                                           "' is not a compiler flag; the file goes before '--', "
                                           "and a compiler is named with --compiler");
    }
    return llvm::Error::success();
}

void dropIrrelevantFlags(std::vector<Flag> &flags) {
    std::erase_if(flags, isIrrelevant);
}

llvm::Expected<FittedCommand> fitToClang(const CommandWords &command, std::vector<Flag> flags,
                                         const std::string &input) {
    FittedCommand fitted;
    for (const Flag &flag : llvm::make_filter_range(flags, isIgnoredByClang))
        fitted.dropped.push_back({flag, "Clang lacks it"});
    std::erase_if(flags, isIgnoredByClang);
    readHeadersAsText(flags);

    DriverVerdict verdict = tryCommand(withFlags(command, flags), input);
    if (!verdict.objection.empty()) {
        dropRejected(flags, command, input, fitted.dropped);
        verdict = tryCommand(withFlags(command, flags), input);
    }
    if (!verdict.objection.empty())
        return llvm::createStringError("in the compiler flags: " + verdict.objection);
    fitted.words = withFlags(command, flags);
    fitted.target = verdict.target;
    return fitted;
}

} // namespace yieldc
