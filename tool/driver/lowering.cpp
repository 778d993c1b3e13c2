#include "driver/lowering.h"

#include "driver/depfile.h"
#include "driver/header_includes.h"
#include "driver/outputs.h"
#include "model/banner.h"
#include "report/explain.h"
#include "report/graph.h"
#include "report/report_json.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/WithColor.h>

namespace yieldc {
namespace {

std::vector<Output> outputsOf(const Arguments &arguments, const Lowered &lowered,
                              const std::string &depfile) {
    std::vector<Output> outputs{
        {arguments.output ? "-o" : "the lowered file", arguments.output.value_or("-"),
         withRebasedIncludes(lowered.source, arguments.input, arguments.output.value_or("-"),
                             &lowered.movedIncludes)}};
    if (arguments.header)
        outputs.push_back(
            {"--header", *arguments.header,
             withRebasedIncludes(lowered.header, arguments.input, *arguments.header)});
    if (arguments.depfile)
        outputs.push_back({"--depfile", *arguments.depfile, depfile});
    if (arguments.report)
        outputs.push_back({"--report", *arguments.report, reportJson(lowered.functions)});
    if (arguments.graph)
        outputs.push_back({"--graph", *arguments.graph, graphDot(lowered.functions)});
    if (arguments.saves)
        outputs.push_back({"--saves", *arguments.saves, lowered.saves});
    return outputs;
}

bool isEarlierOutput(const std::string &path) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    return file && isGenerated((*file)->getBuffer());
}

// A source may include its own generated header, which is then no dependency. Any other included
// file is the user's, and no output may replace it.
llvm::Expected<std::vector<std::string>>
dependenciesOf(const std::string &input, const Lowered &lowered, llvm::ArrayRef<Output> outputs) {
    std::vector<std::string> dependencies{input};
    for (const std::string &file : lowered.dependencies) {
        if (!llvm::sys::fs::exists(file))
            continue; // its own header, before the first run
        const auto *output = llvm::find_if(outputs, [&](const Output &candidate) {
            return llvm::sys::fs::equivalent(candidate.path, file);
        });
        if (output != outputs.end() && !isEarlierOutput(file))
            return llvm::createStringError(output->option + " would overwrite '" + file +
                                           "', which the input includes; choose another name");
        if (output == outputs.end() && !llvm::sys::fs::equivalent(file, input))
            dependencies.push_back(file);
    }
    return dependencies;
}

llvm::Expected<LoweringResult> lowerAsAsked(const Arguments &arguments, const ClangCommand &command,
                                            const Options &options) {
    if (!arguments.program || command.isCxx)
        return lowerFile(command.words, options);
    auto program = ProgramFile::open(*arguments.program);
    if (!program)
        return program.takeError();
    return lowerInProgram(arguments, *program, command, options);
}

} // namespace

llvm::Error checkInput(const std::string &input) {
    namespace fs = llvm::sys::fs;
    // It is read more than once, and a pipe can't be.
    if (fs::exists(input) && !fs::is_regular_file(input))
        return llvm::createStringError("cannot read '" + input + "': it is not a regular file");
    if (const auto file = llvm::MemoryBuffer::getFile(input); !file)
        return llvm::createStringError("cannot read '" + input + "': " + file.getError().message());
    return llvm::Error::success();
}

llvm::Error checkFiles(const Arguments &arguments) {
    if (auto error = checkInput(arguments.input))
        return error;
    const std::vector<Output> outputs = outputsOf(arguments, {}, {});
    if (arguments.program)
        if (auto error = checkOutputs(outputs, *arguments.program))
            return error;
    return checkOutputs(outputs, arguments.input);
}

llvm::Expected<Options> optionsFor(const Arguments &arguments, const ClangCommand &command) {
    for (const std::string &warning : command.warnings)
        llvm::WithColor::warning(llvm::errs(), "yieldc") << warning << '\n';
    Options options = arguments.options;
    options.compiler = command.facts;
    if (options.maxFrameBytes && !options.compiler.knowsSizes())
        return llvm::createStringError("--max-frame can't be checked without the sizes of types");
    options.describesSaves = arguments.saves.has_value();
    if (arguments.oldSaves) {
        const auto file = llvm::MemoryBuffer::getFile(*arguments.oldSaves);
        if (!file)
            return llvm::createStringError("cannot read '" + *arguments.oldSaves +
                                           "': " + file.getError().message());
        options.oldSaves = (*file)->getBuffer().str();
    }
    return options;
}

llvm::Error notInProgram(const Arguments &arguments) {
    return llvm::createStringError("'" + *arguments.program + "' has no scan of '" +
                                   arguments.input + "'; add it to 'yieldc --scan'");
}

llvm::Expected<LoweringResult> lowerInProgram(const Arguments &arguments,
                                              const ProgramFile &program,
                                              const ClangCommand &command, Options options) {
    if (!program.holds(arguments.input))
        return notInProgram(arguments);
    if (auto error = program.checkFresh())
        return error;
    std::string staleness;
    FileAnswers answers;
    options.infer = true;
    // Without its answers the file has none, and is then lowered for nothing.
    options.askProgram = [&](const FileFacts &facts, Diagnostics &) {
        staleness = llvm::toString(program.answersFor(arguments.input, facts).moveInto(answers));
        return &answers;
    };
    LoweringResult result = lowerFile(command.words, options);
    if (!staleness.empty())
        return llvm::createStringError(staleness);
    if (result.lowered)
        result.lowered->dependencies.push_back(program.stampOf(arguments.input));
    return result;
}

llvm::Error deliver(const Arguments &arguments, const Lowered &lowered) {
    const std::vector<Output> planned = outputsOf(arguments, {}, {});
    auto dependencies = dependenciesOf(arguments.input, lowered, planned);
    if (!dependencies)
        return dependencies.takeError();
    std::string depfile;
    if (arguments.depfile) {
        if (auto error = depfileText(planned.front().path, *dependencies, arguments.depfileStyle)
                             .moveInto(depfile))
            return error;
    }
    std::vector<Output> outputs = outputsOf(arguments, lowered, depfile);
    if (arguments.explain) {
        const std::string text = explanation(arguments.input, lowered.functions);
        if (arguments.isStandardOutputTaken || llvm::any_of(outputs, [](const Output &output) {
                return output.path == "-" || output.path == "/dev/stdout";
            }))
            llvm::errs() << text;
        else
            outputs.push_back({"--explain", "-", text});
    }
    return writeOutputs(outputs);
}

llvm::Expected<ExitStatus> lowerAndWrite(const Arguments &arguments) {
    if (auto error = checkFiles(arguments))
        return error;
    auto command = clangCommand({arguments.input, arguments.output, arguments.database,
                                 arguments.compiler, arguments.compilerFlags});
    if (!command)
        return command.takeError();
    auto options = optionsFor(arguments, *command);
    if (!options)
        return options.takeError();
    auto result = lowerAsAsked(arguments, *command, *options);
    if (!result)
        return result.takeError();
    if (!result->lowered)
        return ExitStatus::SourceErrors;
    if (auto error = deliver(arguments, *result->lowered))
        return error;
    return ExitStatus::Success;
}

} // namespace yieldc
