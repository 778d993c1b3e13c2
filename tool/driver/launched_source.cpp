#include "driver/launched_source.h"

#include "driver/lowering.h"
#include "driver/processes.h"
#include "model/banner.h"
#include "toolchain/coroutine_traces.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace yieldc {
namespace {

using Fate = LaunchedSource::Fate;

llvm::Expected<ClangCommand> clangCommandFor(const BuildCommand &command, const BuildInput &input) {
    CompileRequest request;
    request.input = input.path;
    request.program = command.compiler.program;
    request.flags = command.settings();
    llvm::append_range(request.flags, input.words());
    return clangCommand(request);
}

// The messages of a file with nothing to lower, and those that its compiler would give as well, are
// not shown.
llvm::Error tryToLower(const Arguments &arguments, const BuildCommand &command,
                       const BuildInput &input, llvm::StringRef original, LaunchedSource &source) {
    auto clang = clangCommandFor(command, input);
    if (!clang) {
        if (spellsCoroutines(command, input))
            return clang.takeError();
        llvm::consumeError(clang.takeError());
        return llvm::Error::success();
    }
    source.compiler = clang->compiler;
    if (llvm::errs().has_colors())
        clang->words.insert(clang->words.begin() + 1, "-fcolor-diagnostics");

    HeldMessages held;
    auto options = optionsFor(arguments, *clang);
    if (!options)
        return options.takeError();
    LoweringResult result = lowerFile(clang->words, *options);
    const std::string messages = held.release();

    if (result.lowered && result.lowered->source == original)
        return llvm::Error::success();
    if (!result.lowered && !result.wasParsed) {
        if (!spellsCoroutines(command, input) ||
            (source.compiler.isKnown() && compilerRejects(command, input)))
            return llvm::Error::success();
    }
    llvm::errs() << messages;
    if (!result.lowered) {
        source.fate = Fate::Refused;
        return llvm::Error::success();
    }
    if (auto error = deliver(arguments, *result.lowered))
        return error;
    source.fate = Fate::Lowered;
    source.text = std::move(result.lowered->source);
    return llvm::Error::success();
}

} // namespace

llvm::Expected<LaunchedSource> examineInput(const Arguments &arguments, const BuildCommand &command,
                                            const BuildInput &input) {
    LaunchedSource source;
    if (!input.isText() || llvm::errorToBool(checkInput(input.path)))
        return source;
    source.needsHeaders = mayUseYieldc(command, input);
    if (!source.needsHeaders || !input.isSource() || command.lastStep == BuildCommand::Step::NoCode)
        return source;
    const auto original = llvm::MemoryBuffer::getFile(input.path);
    if (!original || isGenerated((*original)->getBuffer()))
        return source;

    Arguments own = arguments;
    own.input = input.path;
    own.output = "/dev/null";
    own.isStandardOutputTaken = command.output() == "-";
    if (auto error = checkFiles(own))
        return error;
    if (auto error = tryToLower(own, command, input, (*original)->getBuffer(), source))
        return error;
    return source;
}

} // namespace yieldc
