#include "toolchain/compile_command.h"

#include "toolchain/cl_flags.h"
#include "toolchain/compiler_flags.h"
#include "toolchain/compiler_target.h"
#include "toolchain/database.h"
#include "toolchain/gcc_flags.h"
#include "toolchain/llvm_version.h"
#include "toolchain/sdcc.h"
#include "toolchain/system_headers.h"

#include <clang/Driver/Types.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
namespace types = clang::driver::types;
using namespace driver_options;

struct Compilation {
    std::optional<UserCompiler> compiler;
    std::vector<Flag> flags;
};

llvm::Expected<Compilation> compilationOf(const CompileRequest &request) {
    Compilation compilation;
    if (request.compiler) {
        auto call = namedCompiler(*request.compiler);
        if (!call)
            return call.takeError();
        compilation = {call->compiler, call->flags};
    }
    std::optional<CompilerCall> call = request.call;
    // The output's entry comes first, since that is the file which the compiler will read.
    if (request.database && !call)
        if (auto error = lookUpCommand(*request.database,
                                       {request.output.value_or(request.input), request.input})
                             .moveInto(call))
            return error;
    if (call) {
        compilation.compiler = compilation.compiler.value_or(call->compiler);
        llvm::append_range(compilation.flags, call->flags);
    }
    llvm::append_range(compilation.flags, compilation.compiler
                                              ? compilation.compiler->readFlags(request.flags)
                                              : splitFlags(request.flags));
    return compilation;
}

types::ID typeByExtension(const std::string &input) {
    const std::string extension = fs::path(input).extension().string();
    const types::ID type =
        extension.empty() ? types::TY_INVALID : types::lookupTypeForExtension(extension.substr(1));
    return types::isDerivedFromC(type) ? type : types::TY_INVALID;
}

bool asksForCxx(const Flag &flag) {
    return flag.isAny({OPT_std_EQ}) && llvm::StringRef(flag.value).contains("++");
}

class CommandBuilder {
public:
    CommandBuilder(Compilation compilation, std::string input)
        : compiler_(std::move(compilation.compiler)), flags_(std::move(compilation.flags)),
          input_(std::move(input)) {}

    llvm::Expected<ClangCommand> build() {
        chooseLanguage();
        if (compiler_) {
            askCompiler(*compiler_);
            if (auto error = adoptTarget(*compiler_))
                return error;
        }
        dropIrrelevantFlags(flags_);
        if (compiler_ && language_ == SourceLanguage::C)
            offerCheckOfInput(*compiler_);
        if (auto error = addFlags())
            return error;
        addHeaders();
        if (compiler_ && !result_.compiler.isClang && language_ == SourceLanguage::Cxx)
            words_.emplace_back("-Wno-c++11-narrowing"); // even for the check of the output
        // Clang makes errors of some things that GCC warns of. These are warnings underneath, and
        // the compiler will give its own, at the same lines.
        words_.insert(words_.end(), {"-Wno-everything", input_});
        result_.words = std::move(words_);
        return std::move(result_);
    }

private:
    void chooseLanguage() {
        const types::ID type = typeByExtension(input_);
        const bool isCxxHeader = (type == types::TY_INVALID || type == types::TY_CHeader) &&
                                 llvm::any_of(flags_, asksForCxx);
        const bool isCxxDriver = compiler_ && llvm::StringRef(compiler_->name()).contains("++");
        if (isCxxDriver)
            words_.emplace_back("--driver-mode=g++");
        if (isCxxHeader || type == types::TY_INVALID)
            words_.emplace_back(isCxxHeader ? "-xc++-header" : "-xc");

        bool isCxx =
            isCxxHeader || (type != types::TY_INVALID && (isCxxDriver || types::isCXX(type)));
        for (const Flag &flag : flags_)
            if (flag.isAny({OPT_x}) && flag.value != "none")
                isCxx = flag.value.starts_with("c++");
        language_ = isCxx ? SourceLanguage::Cxx : SourceLanguage::C;
        result_.isCxx = isCxx;
    }

    void askCompiler(const UserCompiler &compiler) {
        std::string problem = "it lists no macros";
        if (auto error = probe(compiler, flags_, language_).moveInto(answer_)) {
            problem = llvm::toString(std::move(error));
            answer_.triple = tripleInName(compiler.name());
        }
        if (!hasAnswer())
            result_.facts.whySizesAreUnknown =
                "'" + compiler.name() + "' could not be asked for its types: " + problem;
        result_.compiler.isClang = answer_.macros.contains("__clang__");
        if (!result_.compiler.isClang)
            llvm::StringRef(answer_.macro("__GNUC__"))
                .getAsInteger(10, result_.compiler.gccVersion);
    }

    [[nodiscard]] bool hasAnswer() const { return !answer_.macros.empty(); }

    llvm::Error adoptTarget(const UserCompiler &compiler) {
        const bool isChosen =
            llvm::any_of(flags_, [](const Flag &flag) { return flag.isAny({OPT_target}); });
        if (!isChosen && !answer_.triple.empty()) {
            if (!isKnownToClang(answer_.triple))
                return llvm::createStringError(
                    "'" + compiler.name() + "' compiles for " + answer_.triple +
                    ", which Clang doesn't know; give flags after '--' with a --target whose "
                    "types have the same sizes");
            words_.push_back("--target=" + answer_.triple);
        }
        if (!hasAnswer())
            return llvm::Error::success();
        standard_ = flagForStandard(answer_);
        words_.push_back(standard_);
        llvm::append_range(words_, flagsForTypes(answer_));
        llvm::append_range(words_, flagsForSystemFolders(answer_.systemFolders));
        return llvm::Error::success();
    }

    void offerCheckOfInput(const UserCompiler &compiler) {
        std::vector<Flag> flags = flags_;
        anchorPaths(flags, fs::current_path());
        CommandWords words = withFlags({}, flags);
        words.insert(words.end(), {"-w", "-fsyntax-only", "-idirafter", bundledHeaders().string(),
                                   "-xc", fs::absolute(input_).string()});
        result_.facts.acceptsInput = [compiler, words] {
            return !llvm::errorToBool(compiler.run(words).takeError());
        };
    }

    llvm::Error addFlags() {
        flags_.insert(flags_.begin(), answer_.addedFlags.begin(), answer_.addedFlags.end());
        dropIrrelevantFlags(flags_);
        translateGccFlags(flags_, language_ == SourceLanguage::Cxx ? standard_ : "", result_.facts);
        noteUnfollowedFlags(flags_, result_.facts);
        noteExcessPrecision();
        auto fitted = fitToClang(words_, flags_, input_);
        if (!fitted)
            return fitted.takeError();
        words_ = fitted->words;
        if (fitted->target)
            result_.facts.targetWithoutFibers = nameIfWithoutFibers(*fitted->target);
        for (const DroppedFlag &dropped : fitted->dropped)
            accountFor(dropped);
        if (const auto difference =
                fitted->target ? differenceInTypes(answer_, *fitted->target) : std::nullopt)
            result_.facts.whySizesAreUnknown = *difference;
        if (!result_.facts.knowsSizes())
            result_.warnings.push_back("the sizes of types are unknown, since " +
                                       result_.facts.whySizesAreUnknown);
        return llvm::Error::success();
    }

    // GCC says where such a value is rounded only in ISO C, or when it is asked to.
    void noteExcessPrecision() {
        const bool isSpecified = answer_.macros.contains("__STRICT_ANSI__") ||
                                 llvm::any_of(flags_, [](const Flag &flag) {
                                     return flag.spelling() == "-fexcess-precision=standard";
                                 });
        if (isSpecified && language_ == SourceLanguage::C &&
            answer_.macro("__FLT_EVAL_METHOD__") == "2")
            result_.facts.unfollowedFlags.push_back(
                {"-fexcess-precision=standard", FlagEffect::KeepsExcessPrecision});
    }

    void accountFor(const DroppedFlag &dropped) {
        const Flag &flag = dropped.flag;
        const bool isUsers = llvm::none_of(
            answer_.addedFlags, [&](const Flag &added) { return added.words == flag.words; });
        if (flag.isAny({OPT_march_EQ, OPT_mcpu_EQ, OPT_mabi_EQ}) && isUsers)
            result_.warnings.push_back("reading the source without " + flag.spelling().str() +
                                       ": " + dropped.reason);
        // What a machine flag does to types shows in the compiler's answer.
        else if (!needsNoReading(flag) && !(flag.spelling().starts_with("-m") && hasAnswer()))
            result_.facts.unfollowedFlags.push_back({flag.spelling().str(), FlagEffect::Unknown});
    }

    void addHeaders() {
        // The bundled folder may be /usr/include, whose other headers must not hide the compiler's.
        const fs::path bundled = bundledHeaders();
        const bool isForeign = !answer_.triple.empty() && !isHost(answer_.triple);
        const bool goesLast = isForeign || (hasAnswer() && fs::exists(bundled / "stdio.h"));
        words_.emplace_back("-D__builtin_sysv_va_list=__builtin_va_list"); // for <cross-stdarg.h>
        if (!hasAnswer())
            llvm::append_range(words_, flagsForInstalledGcc(words_));
        words_.insert(words_.end(), {goesLast ? "-idirafter" : "-isystem", bundled.string()});
    }

    std::optional<UserCompiler> compiler_;
    std::vector<Flag> flags_;
    std::string input_;
    SourceLanguage language_ = SourceLanguage::C;
    CompilerAnswer answer_;
    std::string standard_ = "-std=gnu++17"; // the compiler's default, or else Clang's for C++
    CommandWords words_{"clang", "--no-default-config", "-w",
                        "-resource-dir=" YIELDC_CLANG_RESOURCE_DIR};
    ClangCommand result_;
};

} // namespace

fs::path bundledHeaders() {
    static int anchor;
    const fs::path program = llvm::sys::fs::getMainExecutable("yieldc", &anchor);
    return (program.parent_path() / YIELDC_BIN_TO_INCLUDE).lexically_normal();
}

llvm::Expected<ClangCommand> clangCommand(const CompileRequest &request) {
    auto compilation = compilationOf(request);
    if (!compilation)
        return compilation.takeError();
    if (compilation->compiler && isSdcc(compilation->compiler->name()))
        return clangCommandForSdcc(*compilation->compiler, compilation->flags, request.input,
                                   bundledHeaders().string());
    if (compilation->compiler && takesClFlags(compilation->compiler->name()))
        compilation->flags = splitFlags(withFlags(defaultsOfCl(), compilation->flags));
    if (auto error = checkFlags(compilation->flags, request.input))
        return error;
    return CommandBuilder(std::move(*compilation), request.input).build();
}

} // namespace yieldc
