#include "cxx/rewrite/frame_contents.h"

#include "cxx/ast/syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// For each name, the tokens where each variable of that name exists, in the order of the source.
using Scopes = std::map<std::string, std::vector<Range>>;

void findScopes(const Step &step, const Variables &variables, const Stmt *statement, Index scopeEnd,
                Scopes &scopes) {
    const EditedText &text = step.file.text;
    const auto add = [&](const Decl *declaration, Range scope) {
        if (const auto *variable = dyn_cast<VarDecl>(declaration);
            variable != nullptr && !variables.declaredType(variable).empty())
            scopes[variable->getNameAsString()].push_back(scope);
    };
    if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
        for (const Decl *each : declarations->decls())
            add(each, {text.token(each->getEndLoc()), scopeEnd});
        return;
    }
    if (!isa<LabelStmt, SwitchCase, AttributedStmt>(statement))
        scopeEnd = text.statementRange(statement).end;
    const auto *loop = dyn_cast<CXXForRangeStmt>(statement);
    for (const Stmt *child : statement->children())
        if (loop != nullptr && child == loop->getLoopVarStmt())
            add(loop->getLoopVariable(), text.statementRange(loop->getBody()));
        else if (child != nullptr && !isa<Expr>(child))
            findScopes(step, variables, child, scopeEnd, scopes);
}

// Parts are numbered in the order of the source, as resume points are.
std::vector<Index> partsFor(const LoweredFunction &function, const std::string &purpose) {
    std::vector<Index> found;
    for (const auto &[index, part] : llvm::enumerate(function.parts))
        if (part.purpose == purpose)
            found.push_back(index);
    return found;
}

std::vector<Index> findCallees(const Step &step) {
    const LoweredFunction &function = step.model();
    std::map<std::string, std::vector<Index>> waiting; // the last first
    std::vector<Index> callees;
    for (const Index point : function.points) {
        StringRef name = step.file.program.points[point].action;
        const auto [entry, isNew] = waiting.try_emplace(name.str());
        std::vector<Index> &parts = entry->second;
        if (isNew && name.consume_front("call ")) {
            parts = partsFor(function, "the frame of " + inQuotes(name.str()));
            std::ranges::reverse(parts);
        }
        callees.push_back(parts.empty() ? none : parts.back());
        if (!parts.empty())
            parts.pop_back();
    }
    return callees;
}

} // namespace

FrameContents findFrameContents(const Step &step, const Variables &variables) {
    FrameContents contents;
    for (const ParmVarDecl *parameter : step.routine.function->parameters()) {
        if (parameter->isParameterPack())
            break;
        contents.parameters.push_back(parameter->getNameAsString());
    }
    contents.callees = findCallees(step);

    Scopes scopes;
    findScopes(step, variables, step.routine.function->getBody(), none, scopes);
    const LoweredFunction &function = step.model();
    for (const auto &[name, ranges] : scopes) {
        const std::vector<Index> parts = partsFor(function, "local " + inQuotes(name));
        if (parts.size() != ranges.size())
            continue; // better to show nothing than another variable's bytes
        for (const auto [part, scope] : llvm::zip(parts, ranges)) {
            const auto isInside = [&, scope = scope](Index point) {
                return scope.contains(step.file.program.points[point].token);
            };
            const auto first = llvm::find_if(function.points, isInside);
            const auto end = std::find_if_not(first, function.points.end(), isInside);
            if (first != end)
                contents.variables.push_back({part,
                                              static_cast<Index>(first - function.points.begin()),
                                              static_cast<Index>(end - function.points.begin())});
        }
    }
    std::ranges::sort(contents.variables, {}, &FrameContents::Variable::part);
    return contents;
}

std::string labelOf(const Step &step) {
    const Routine &routine = step.routine;
    const FunctionDecl *function = routine.function;
    const std::string identity = routine.name() + " " + std::to_string(routine.body.begin) + " " +
                                 step.file.text.joined(routine.body);
    return (function->getIdentifier() != nullptr ? function->getNameAsString() + "_" : "") +
           llvm::utohexstr(static_cast<std::uint32_t>(llvm::xxh3_64bits(identity)));
}

} // namespace yieldc::cxx
