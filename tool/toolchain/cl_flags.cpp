#include "toolchain/cl_flags.h"

#include "toolchain/llvm_version.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

namespace yieldc {
namespace {

using llvm::StringRef;
using namespace driver_options;

// Of /O's letters, such as "2" or "1b2", the one that says for what to optimise.
CommandWords optimisationOfCl(StringRef letters) {
    const StringRef goal = letters.take_front();
    if (goal == "1" || goal == "s")
        return {"-Os"};
    if (goal == "2" || goal == "x" || goal == "t")
        return {"-O2"};
    return goal == "d" ? CommandWords{"-O0"} : CommandWords{};
}

// For the flags that Clang's table doesn't give as another name of one of GCC's.
CommandWords wordsForClOnly(StringRef name, const std::string &value) {
    if (name == "O")
        return optimisationOfCl(value);
    const std::string standard = llvm::StringSwitch<std::string>(value)
                                     .Case("clatest", "c23")
                                     .Case("c++23preview", "c++23")
                                     .Case("c++latest", "c++26")
                                     .Default(value);
    const bool unwinds = llvm::Regex("[as]([^-]|$)").match(value);
    const std::string instructions = value == "AVX512" ? "avx512f" : StringRef(value).lower();
    return llvm::StringSwitch<CommandWords>(name)
        .Case("std:", {"-std=" + standard})
        .Case("TC", {"-xc"})
        .Case("Tc", {"-xc"})
        .Case("TP", {"-xc++"})
        .Case("Tp", {"-xc++"})
        .Case("EH", {unwinds ? "-fexceptions" : "-fno-exceptions"})
        .Case("GX", {"-fexceptions"})
        .Case("MD", {"-fms-runtime-lib=dll"})
        .Case("MDd", {"-fms-runtime-lib=dll_dbg"})
        .Case("MT", {"-fms-runtime-lib=static"})
        .Case("MTd", {"-fms-runtime-lib=static_dbg"})
        .Case("arch:", {value == "IA32" ? "-mno-sse" : "-m" + instructions})
        .Case("source-charset:", {"-finput-charset=" + value})
        .Case("execution-charset:", {"-fexec-charset=" + value})
        .Case("X", {"-nostdlibinc"})
        .Case("imsvc", {"-isystem", value})
        .Case("winsysroot", {"-Xmicrosoft-windows-sys-root", value})
        .Case("winsdkdir", {"-Xmicrosoft-windows-sdk-root", value})
        .Case("winsdkversion", {"-Xmicrosoft-windows-sdk-version", value})
        .Case("vctoolsdir", {"-Xmicrosoft-visualc-tools-root", value})
        .Case("vctoolsversion", {"-Xmicrosoft-visualc-tools-version", value})
        .Case("clang:", {value})
        .Default({});
}

} // namespace

bool takesClFlags(StringRef compilerName) {
    return llvm::Regex(R"(^(clang-)?cl(-[0-9.]+)?(\.exe)?$)", llvm::Regex::IgnoreCase)
        .match(compilerName);
}

CommandWords defaultsOfCl() {
    const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
    return {"--driver-mode=gcc", "--target=" + host.getArchName().str() + "-pc-windows-msvc",
            "-fms-runtime-lib=static", "-fno-exceptions"};
}

CommandWords translateClFlags(llvm::ArrayRef<std::string> words) {
    const std::vector<const char *> pointers = pointersTo(words);
    const llvm::opt::InputArgList list(pointers.data(), pointers.data() + pointers.size());
    CommandWords result;
    // It only changes the default, so /MD and its kin win wherever they stand.
    if (llvm::is_contained(words, "/LDd") || llvm::is_contained(words, "-LDd"))
        result = wordsForClOnly("MTd", "");
    for (unsigned next = 0; next < words.size();) {
        // Such as /Data/a.c, which would otherwise define a macro.
        if (words[next].starts_with("/") && llvm::sys::fs::is_regular_file(words[next])) {
            result.push_back(words[next++]);
            continue;
        }
        const unsigned first = next;
        const auto arg =
            getDriverOptTable().ParseOneArg(list, next, llvm::opt::Visibility(CLOption));
        if (!arg || arg->getOption().matches(OPT_UNKNOWN) || arg->getOption().matches(OPT_INPUT)) {
            result.push_back(words[first]);
        } else if (arg->getOption().hasVisibilityFlag(ClangOption)) {
            llvm::opt::ArgStringList rendered;
            arg->render(list, rendered);
            llvm::append_range(result, rendered);
        } else {
            llvm::append_range(result,
                               wordsForClOnly(arg->getOption().getName(),
                                              arg->getNumValues() > 0 ? arg->getValue() : ""));
        }
    }
    return result;
}

} // namespace yieldc
