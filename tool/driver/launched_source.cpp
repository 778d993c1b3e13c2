#include "driver/launched_source.h"

#include "driver/lowering.h"
#include "driver/processes.h"
#include "model/banner.h"
#include "scans/stamps.h"
#include "toolchain/cl_flags.h"
#include "toolchain/coroutine_traces.h"
#include "toolchain/sdcc.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace yieldc {
namespace {

using Fate = LaunchedSource::Fate;

class SourceExaminer {
public:
    SourceExaminer(const Arguments &arguments, const BuildCommand &command, const BuildInput &input,
                   LaunchedSource &source)
        : arguments_(arguments), command_(command), input_(input), source_(source) {
        arguments_.input = input.path;
        arguments_.output = "/dev/null";
        arguments_.isStandardOutputTaken = command.output() == "-";
    }

    llvm::Error examine() {
        if (auto error = openProgram())
            return error;
        if (!source_.needsHeaders && !isInProgram_)
            return llvm::Error::success();
        const auto original = llvm::MemoryBuffer::getFile(input_.path);
        if (!original || isGenerated((*original)->getBuffer()))
            return llvm::Error::success();
        if (const std::string name = command_.compiler.name(); takesClFlags(name) || isSdcc(name))
            return llvm::createStringError("--cc needs a compiler that takes GCC's flags; lower '" +
                                           input_.path + "' for " + name + " in a step of its own");
        if (auto error = checkFiles(arguments_))
            return error;

        CompileRequest request;
        request.input = input_.path;
        request.call = {command_.compiler, {}};
        request.flags = command_.settings();
        llvm::append_range(request.flags, input_.words());
        auto clang = clangCommand(request);
        if (clang)
            return lower(*clang, (*original)->getBuffer());
        if (mustBeRead())
            return clang.takeError();
        llvm::consumeError(clang.takeError());
        return llvm::Error::success();
    }

private:
    // It may be missing, since a scan needs the headers that `configure` has yet to write.
    llvm::Error openProgram() {
        if (!arguments_.program)
            return llvm::Error::success();
        source_.stamp = stampPath(*arguments_.program, stampOfFileList);
        if (!llvm::sys::fs::exists(*arguments_.program))
            return llvm::Error::success();
        if (auto error = ProgramFile::open(*arguments_.program).moveInto(program_))
            return error;
        isInProgram_ = program_->holds(input_.path);
        source_.stamp = program_->stampOf(input_.path);
        return llvm::Error::success();
    }

    [[nodiscard]] bool mustBeRead() const {
        return isInProgram_ || spellsCoroutines(command_, input_);
    }

    // The messages of a file with nothing to lower, and those that its compiler would give as well,
    // are not shown.
    llvm::Error lower(ClangCommand &clang, llvm::StringRef original) {
        source_.compiler = clang.compiler;
        if (llvm::errs().has_colors())
            clang.words.insert(clang.words.begin() + 1, "-fcolor-diagnostics");
        HeldMessages held;
        auto options = optionsFor(arguments_, clang);
        if (!options)
            return options.takeError();
        auto result = isInProgram_ ? lowerInProgram(arguments_, *program_, clang, *options)
                                   : lowerFile(clang.words, *options);
        const std::string messages = held.release();
        if (!result)
            return result.takeError();

        std::optional<Lowered> &lowered = result->lowered;
        if (lowered && lowered->source == original)
            return llvm::Error::success();
        if (!lowered && !result->wasParsed &&
            (!mustBeRead() || (clang.compiler.isKnown() && compilerRejects(command_, input_))))
            return llvm::Error::success();
        if (arguments_.program && !isInProgram_ && !clang.isCxx)
            return program_ ? notInProgram(arguments_)
                            : ProgramFile::open(*arguments_.program).takeError();
        llvm::errs() << messages;
        source_.fate = lowered ? Fate::Lowered : Fate::Refused;
        if (!lowered)
            return llvm::Error::success();
        source_.needsHeaders = true;
        source_.text = lowered->source;
        return deliver(arguments_, *lowered);
    }

    Arguments arguments_;
    const BuildCommand &command_;
    const BuildInput &input_;
    LaunchedSource &source_;
    std::optional<ProgramFile> program_;
    bool isInProgram_ = false;
};

} // namespace

llvm::Expected<LaunchedSource> examineInput(const Arguments &arguments, const BuildCommand &command,
                                            const BuildInput &input) {
    LaunchedSource source;
    if (!input.isText() || llvm::errorToBool(checkInput(input.path)))
        return source;
    source.needsHeaders = mayUseYieldc(command, input);
    if (input.isSource() && command.lastStep != BuildCommand::Step::NoCode)
        if (auto error = SourceExaminer(arguments, command, input, source).examine())
            return error;
    return source;
}

} // namespace yieldc
