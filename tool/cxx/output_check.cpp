#include "cxx/output_check.h"

#include "cxx/read/retreat.h"
#include "cxx/read/unlowered_frames.h"

#include <clang/Sema/SemaConsumer.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

class OutputReader : public SemaConsumer {
public:
    void InitializeSema(Sema &sema) override { sema_ = &sema; }
    void HandleTagDeclDefinition(TagDecl *tag) override { refuseUnloweredFrame(*sema_, tag); }

    // Most of a parse goes to the standard library's function bodies, and lowering changes none.
    bool shouldSkipFunctionBody(Decl *function) override {
        const DeclContext *scope = function->getDeclContext();
        while (scope != nullptr && !scope->isStdNamespace())
            scope = scope->getParent();
        return scope != nullptr && function->getASTContext().getSourceManager().isInSystemHeader(
                                       function->getLocation());
    }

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

// The runtime's headers refuse some of the user's mistakes, in words of their own.
std::optional<std::string> refusalIn(const std::string &message) {
    const auto [before, refusal] = StringRef(message).split("yieldc: ");
    return refusal.empty() ? std::nullopt : std::optional(refusal.str());
}

} // namespace

std::optional<ReparseError> findErrorIn(const std::string &generated,
                                        const std::vector<std::string> &commandLine,
                                        const std::string &ownHeader) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, "-w");
    return reparse(command, ownHeader, generated, Bodies::Skip, std::make_unique<OutputReader>());
}

void answerOutputError(File &file, const ReparseError &error) {
    const Source &source = file.program.source;
    const std::optional<std::string> refusal = refusalIn(error.message);
    std::optional<Location> first;
    for (const ReparseError::Place &place : error.places) {
        const Range line = tokensAt(source, place);
        if (line.empty())
            continue;
        const Location location = source.tokens[line.begin].location;
        first = first.value_or(location);
        const Obstacle cause{location, "would not compile once rewritten (" + error.message + ")"};
        for (const Routine *routine : file.catalog.defined())
            if (!refusal && routine->isCoroutine() && routine->body.begin < line.end &&
                line.begin < routine->body.end &&
                (retreat(file, *routine, cause) ||
                 keepCalleesOrdinary(file, *routine, routine->suspensions)))
                return;
    }
    file.diagnostics.error(
        first.value_or(source.tokens.front().location),
        refusal.value_or("this would not compile once the file is lowered: " + error.message));
}

} // namespace yieldc::cxx
