#include "cxx/body_summary.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/read/escape_analysis.h"
#include "cxx/read/tail_calls.h"
#include "cxx/rewrite/functions.h"
#include "cxx/trial_audit.h"
#include "parse/native_frame.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// What ties a function to its native stack frame.
void findStackUses(Routine &routine) {
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        const auto *call = dyn_cast<CallExpr>(statement);
        const Location location = toModel(statement->getBeginLoc());
        const auto *assembly = dyn_cast<GCCAsmStmt>(statement);
        if (isa<IndirectGotoStmt, AddrLabelExpr>(statement) ||
            (assembly != nullptr && assembly->isAsmGoto()))
            routine.obstacles.push_back({location, "has a computed goto"});
        if (const auto use = call != nullptr ? findNativeFrameUse(call) : std::nullopt)
            routine.obstacles.push_back(use->obstacle);
    });
}

// Most constructors call nothing back, so one costs a coroutine its engine only if it is given
// something to call.
bool callsOrdinaryCode(const File &file, const Stmt *statement, bool needsStack) {
    if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
        return !construction->getConstructor()->isTrivial() &&
               (needsStack || llvm::any_of(construction->arguments(), isCallable));
    const auto *call = dyn_cast<CallExpr>(statement);
    return call != nullptr && markerOf(call) == Marker::None && !file.catalog.isSuspension(call) &&
           call->getBuiltinCallee() == 0;
}

// Whether it makes anything that a cancellation would have to destroy or free.
bool makesObject(const Stmt *statement) {
    if (const auto *omitted = dyn_cast<CXXDefaultArgExpr>(statement))
        return anyWritten(omitted->getExpr(), makesObject);
    const auto *expression = dyn_cast<Expr>(statement);
    const auto *declaration = dyn_cast<DeclStmt>(statement);
    const auto isObject = [](const Decl *each) {
        const auto *variable = dyn_cast<VarDecl>(each);
        return variable != nullptr && hasDestructor(variable->getType());
    };
    return isa<CXXBindTemporaryExpr, CXXNewExpr, CXXThrowExpr, CXXCatchStmt>(statement) ||
           (expression != nullptr && isDependent(expression)) ||
           (declaration != nullptr && llvm::any_of(declaration->decls(), isObject));
}

bool isCleanup(const Stmt *statement) {
    const auto *declaration = dyn_cast<DeclStmt>(statement);
    return isDeferral(statement) ||
           (declaration != nullptr && llvm::any_of(declaration->decls(), [](const Decl *each) {
                return each->hasAttr<CleanupAttr>();
            }));
}

// What the planner asks of a coroutine that a callback may interrupt.
void findWhatInterruptionMeets(const File &file, const Routine &routine, Summary &summary) {
    for (const ParmVarDecl *parameter : routine.function->parameters())
        if (hasDestructor(parameter->getType()))
            summary.object = toModel(parameter->getLocation());
    const bool needsStack = summary.obstacle || routine.request == EngineRequest::Stackful ||
                            routine.request == EngineRequest::SharedStack;
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        summary.callsOrdinaryCode =
            summary.callsOrdinaryCode || callsOrdinaryCode(file, statement, needsStack);
        if (!summary.cleanup && isCleanup(statement))
            summary.cleanup = toModel(statement->getBeginLoc());
        if (!summary.object && makesObject(statement))
            summary.object = toModel(statement->getBeginLoc());
    });
}

bool exchangesObjects(File &file, const Routine &routine) {
    const auto isCopied = [&](QualType type) {
        return type.isNull() || type->isVoidType() || isPlain(file.sema, type);
    };
    const FunctionDecl *function = routine.function;
    const QualType result = routine.kind == Routine::Kind::Task
                                ? valueOfTask(function->getReturnType())
                                : function->getReturnType();
    return routine.lambda != nullptr || !isCopied(routine.yielded) || !isCopied(routine.received) ||
           (routine.kind != Routine::Kind::Generator && !isCopied(result) &&
            !result->isReferenceType()) ||
           llvm::any_of(function->parameters(), [&](const ParmVarDecl *each) {
               return !each->getType()->isReferenceType() && !isCopied(each->getType());
           });
}

} // namespace

void summarizeBody(File &file, Routine &routine, Summary &summary) {
    const std::optional<Obstacle> &macro = routine.macroUses.obstacle;
    findStackUses(routine);
    if (macro)
        routine.obstacles.push_back(*macro);
    const Trial trial = tryLowering(file, routine);
    llvm::append_range(routine.obstacles, trial.obstacles);
    const std::optional<Obstacle> disagreement = auditTrial(file, routine, trial);
    if (disagreement)
        routine.obstacles.push_back(*disagreement);
    const Retreat *retreat = file.retreats.of(toModel(routine.function->getLocation()));
    if (retreat != nullptr)
        routine.obstacles.push_back(retreat->toStack);
    if (!routine.obstacles.empty())
        summary.obstacle = routine.obstacles.front();
    summary.allocates = trial.allocates;
    findWhatInterruptionMeets(file, routine, summary);

    const Exposure exposure = findExposure(file, routine);
    summary.escape = exposure.escape ? exposure.escape : macro;
    // On a stack, expressions are split by the same rules that the audit has found at fault.
    const std::optional<Obstacle> toAsWritten =
        disagreement || retreat == nullptr ? disagreement : retreat->toAsWritten;
    if (disagreement && !file.ast.getLangOpts().CXXExceptions)
        file.diagnostics.error(disagreement->location,
                               inQuotes(routine.name()) + " " + disagreement->what +
                                   "; suspend in a statement of its own, or enable exceptions");
    routine.runsAsWritten = toAsWritten.has_value();
    if (toAsWritten)
        summary.escape = {toAsWritten->location,
                          "runs as written, and is cancelled by an exception, since it " +
                              toAsWritten->what};
    routine.tailCalls = findTailCalls(routine, exposure);
    summary.loan = exposure.loan;
    summary.cloneObstacle = exposure.cloneObstacle;
    summary.exchangesObjects = exchangesObjects(file, routine);
}

} // namespace yieldc::cxx
