#include "driver/launcher.h"

#include "driver/launched_source.h"
#include "driver/outputs.h"
#include "driver/processes.h"
#include "driver/scratch.h"
#include "toolchain/build_steps.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace yieldc {
namespace {

using Sources = std::vector<LaunchedSource>; // one for each of the command's inputs

CommandWords searchForHeaders(const BuildCommand &command, const Sources &sources) {
    return llvm::any_of(sources, std::mem_fn(&LaunchedSource::needsHeaders))
               ? command.searchForYieldc()
               : CommandWords();
}

bool isAsWritten(const Sources &sources) {
    return llvm::all_of(sources, [](const LaunchedSource &source) {
        return source.fate == LaunchedSource::Fate::AsWritten;
    });
}

CommandWords asWritten(const BuildCommand &command, const Sources &sources) {
    CommandWords words = command.written;
    llvm::append_range(words, searchForHeaders(command, sources));
    return words;
}

std::string workOf(const BuildCommand &command, const Sources &sources) {
    std::string work = command.output().value_or("");
    for (const LaunchedSource &source : sources)
        work += source.text;
    return work;
}

// Like the compiler, it goes on to the other sources after an error, and then doesn't link.
class Compilation {
public:
    Compilation(const BuildCommand &command, const Sources &sources)
        : command_(command), sources_(sources), scratch_(workOf(command, sources)),
          links_(command.lastStep == BuildCommand::Step::Link) {}

    llvm::Expected<ExitStatus> run() {
        if (auto error =
                isAsWritten(sources_) ? runCommand(asWritten(command_, sources_)) : runSteps())
            return error;
        // Last, since a link may have written them too.
        for (const auto &[input, source] : llvm::zip(command_.inputs, sources_))
            if (auto error = writeDepfile(input, source))
                return error;
        return static_cast<ExitStatus>(status_);
    }

private:
    llvm::Error runSteps() {
        for (const auto &[input, source] : llvm::zip(command_.inputs, sources_))
            if (auto error = compile(input, source))
                return error;
        if (!links_ || status_ != 0)
            return llvm::Error::success();
        llvm::append_range(remappings_, linkStep(command_, objects_));
        return runCompiler(remappings_);
    }

    llvm::Error compile(const BuildInput &input, const LaunchedSource &source) {
        if (source.fate == LaunchedSource::Fate::Refused)
            status_ = std::max(status_, static_cast<int>(ExitStatus::SourceErrors));
        if (source.fate == LaunchedSource::Fate::AsWritten && !links_)
            return runCompiler(plainStep(command_, input));
        if (source.fate != LaunchedSource::Fate::Lowered)
            return llvm::Error::success();

        auto standIn = writeStandIn(input, source);
        if (!standIn)
            return standIn.takeError();
        if (links_ && standIn->place == StandIn::Place::Remapped) {
            llvm::append_range(remappings_, remapping(input, *standIn));
            return llvm::Error::success();
        }
        std::string object;
        if (links_) {
            auto folder = scratch_.makeFolder();
            if (!folder)
                return folder.takeError();
            object = (*folder / std::filesystem::path(input.path).stem()).string() + ".o";
            objects_.emplace(input.position, object);
        }
        return runCompiler(compileStep(command_, input, *standIn, object));
    }

    llvm::Expected<StandIn> writeStandIn(const BuildInput &input, const LaunchedSource &source) {
        StandIn standIn{"", StandIn::Place::Remapped, source.compiler};
        // The flag for it parts the two names by a semicolon.
        if (!source.compiler.isClang || llvm::is_contained(input.path, ';')) {
            auto beside = scratch_.writeBeside(input.path, source.text);
            if (beside)
                return StandIn{*beside, StandIn::Place::Beside, source.compiler};
            const std::string reason = llvm::toString(beside.takeError());
            if (!findsSameHeadersApart(command_, input))
                return llvm::createStringError(reason +
                                               "; from another folder, the lowered text of '" +
                                               input.path + "' would include other headers");
            standIn.place = StandIn::Place::Apart;
        }
        if (auto error = scratch_.writeApart(input.path, source.text).moveInto(standIn.path))
            return error;
        return standIn;
    }

    llvm::Error writeDepfile(const BuildInput &input, const LaunchedSource &source) {
        const std::optional<std::string> path = command_.depfileOf(input);
        // From the original, since the lowered text may hold a copy of what that includes.
        if (path && source.fate == LaunchedSource::Fate::Lowered)
            if (auto error = runCompiler(depfileStep(command_, input)))
                return error;
        if (!path || source.stamp.empty() || source.fate == LaunchedSource::Fate::Refused ||
            isStream(*path))
            return llvm::Error::success();
        const auto written = llvm::MemoryBuffer::getFile(*path);
        if (!written)
            return llvm::Error::success();
        // Before the first scan there is no stamp, which Make accepts only with a rule for it.
        const bool needsRule = command_.wantsEmptyRules() || !llvm::sys::fs::exists(source.stamp);
        auto text = withDependency((*written)->getBuffer(), source.stamp,
                                   needsRule ? DepfileStyle::Make : DepfileStyle::Plain);
        return text ? writeOutputs(Output{"-MF", *path, *text}) : text.takeError();
    }

    llvm::Error runCompiler(CommandWords flags) {
        llvm::append_range(flags, searchForHeaders(command_, sources_));
        if (command_.hasResponseFile) { // so the flags may be too many for a command line
            auto file = scratch_.writeApart("flags", responseFileText(flags));
            if (!file)
                return file.takeError();
            flags = {"@" + *file};
        }
        flags.insert(flags.begin(), command_.compiler.program.begin(),
                     command_.compiler.program.end());
        return runCommand(flags);
    }

    llvm::Error runCommand(const CommandWords &words) {
        auto status = processes_.run(words);
        if (!status)
            return status.takeError();
        status_ = std::max(status_, *status);
        return llvm::Error::success();
    }

    const BuildCommand &command_;
    const Sources &sources_;
    Processes processes_; // before the files, which must be gone when it passes a signal on
    Scratch scratch_;
    bool links_;
    CommandWords remappings_;
    std::map<Index, std::string> objects_;
    int status_ = 0;
};

} // namespace

llvm::Expected<ExitStatus> standInForCompiler(const Arguments &arguments) {
    const BuildCommand command(arguments.compilerCommand);
    if ((arguments.header || arguments.report || arguments.graph || arguments.saves ||
         arguments.oldSaves) &&
        llvm::count_if(command.inputs, std::mem_fn(&BuildInput::isSource)) > 1)
        return llvm::createStringError("'--header', '--report', '--graph' and '--saves' describe "
                                       "one source; compile each alone");
    Sources sources;
    for (const BuildInput &input : command.inputs)
        if (auto error = examineInput(arguments, command, input).moveInto(sources.emplace_back()))
            return error;
    const bool amendsDepfile =
        llvm::any_of(llvm::zip(command.inputs, sources), [&](const auto &pair) {
            return command.depfileOf(std::get<0>(pair)) && !std::get<1>(pair).stamp.empty();
        });
    if (isAsWritten(sources) && !amendsDepfile)
        return becomeCommand(asWritten(command, sources));
    return Compilation(command, sources).run();
}

} // namespace yieldc
