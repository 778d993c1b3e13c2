#include "cxx/output_check.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/retreat.h"
#include "cxx/read/unlowered_frames.h"

#include <clang/Sema/SemaConsumer.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

class OwnCodeReader : public SemaConsumer {
public:
    // Lowering changes none of those.
    bool shouldSkipFunctionBody(Decl *function) override { return isInStandardLibrary(function); }
};

class OutputReader : public OwnCodeReader {
public:
    void InitializeSema(Sema &sema) override { sema_ = &sema; }
    void HandleTagDeclDefinition(TagDecl *tag) override { refuseUnloweredFrame(*sema_, tag); }

private:
    Sema *sema_ = nullptr;
};

bool holds(const Source &source, const Unit &unit, const ReparseError::Place &place) {
    return unit.line <= place.line && place.line <= unit.endLine &&
           source.fileNames[unit.fileName] == place.file;
}

// The tokens on that line.
Range tokensAt(const Source &source, const ReparseError::Place &place) {
    Range found{none, 0};
    for (const Unit &unit : source.units)
        if (!unit.tokens.empty() && holds(source, unit, place))
            found = {std::min(found.begin, unit.tokens.begin), unit.tokens.end};
    return found;
}

std::vector<Range> linesOf(const Source &source, const ReparseError &error) {
    std::vector<Range> lines;
    for (const ReparseError::Place &place : error.places)
        if (const Range line = tokensAt(source, place); !line.empty())
            lines.push_back(line);
    return lines;
}

struct Suspect {
    const Routine *routine = nullptr;
    Obstacle cause;
};

// The coroutines on the error's lines, the nearest to it first.
std::vector<Suspect> suspectsOf(const File &file, const ReparseError &error) {
    std::vector<Suspect> suspects;
    for (const Range line : linesOf(file.program.source, error))
        for (const Routine *routine : file.catalog.defined())
            if (routine->isCoroutine() && routine->body.begin < line.end &&
                line.begin < routine->body.end)
                suspects.push_back({routine,
                                    {file.program.source.tokens[line.begin].location,
                                     "would not compile once rewritten (" + error.message + ")"}});
    return suspects;
}

// False if nothing is left to try.
bool retreatFor(File &file, const ReparseError &error) {
    return llvm::any_of(suspectsOf(file, error), [&](const Suspect &suspect) {
        return retreat(file, *suspect.routine, suspect.cause) ||
               keepCalleesOrdinary(file, *suspect.routine, suspect.routine->suspensions);
    });
}

// The runtime's headers refuse some of the user's mistakes, in words of their own.
std::optional<std::string> refusalIn(const std::string &message) {
    const auto [before, refusal] = StringRef(message).split("yieldc: ");
    return refusal.empty() ? std::nullopt : std::optional(refusal.str());
}

} // namespace

std::vector<ReparseError> findErrorsIn(const std::string &generated,
                                       const std::vector<std::string> &commandLine,
                                       const std::string &ownHeader) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, "-w");
    return reparse(command, ownHeader, generated, Bodies::Skip, std::make_unique<OutputReader>());
}

std::vector<ReparseError> compileStrictly(Compile compile, const std::string &input,
                                          const std::vector<std::string> &commandLine,
                                          const std::string &ownHeader) {
    std::vector<std::string> strict = commandLine;
    std::erase(strict, "-Wno-everything");
    std::vector<ReparseError> errors = compile(strict);
    if (errors.empty())
        return errors;
    strict.insert(strict.begin() + 1, "-D__YIELDC__");
    const bool isInputStrict =
        reparse(strict, ownHeader, input, Bodies::Skip, std::make_unique<OwnCodeReader>()).empty();
    return isInputStrict ? errors : compile(commandLine);
}

void answerOutputErrors(File &file, const std::vector<ReparseError> &errors) {
    if (errors.empty())
        return;
    const std::optional<std::string> refusal = refusalIn(errors.front().message);
    if (refusal || !retreatFor(file, errors.front())) {
        const std::vector<Range> lines = linesOf(file.program.source, errors.front());
        file.diagnostics.error(
            file.program.source.tokens[lines.empty() ? 0 : lines.front().begin].location,
            refusal.value_or("this would not compile once the file is lowered: " +
                             errors.front().message));
        return;
    }
    // Taking them all saves attempts. But an error in a caller may only follow from its callee's.
    llvm::DenseSet<const Routine *> failing;
    for (const ReparseError &error : errors)
        for (const Suspect &suspect : suspectsOf(file, error))
            failing.insert(suspect.routine);
    const auto callsFailing = [&](const Suspect &suspect) {
        return llvm::any_of(suspect.routine->suspensions, [&](const Expr *suspension) {
            return llvm::any_of(file.catalog.callees(cast<CallExpr>(suspension)).coroutines,
                                [&](const Routine *callee) { return failing.contains(callee); });
        });
    };
    for (const ReparseError &error : llvm::drop_begin(errors))
        if (const std::vector<Suspect> suspects = suspectsOf(file, error);
            !suspects.empty() && !refusalIn(error.message) && !callsFailing(suspects.front()))
            retreat(file, *suspects.front().routine, suspects.front().cause);
}

} // namespace yieldc::cxx
