#include "cxx/read/waits.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/tasks.h"
#include "parse/arms.h"
#include "parse/waiting_calls.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Empty if a template doesn't show them.
std::vector<QualType> possibleTypes(Catalog &catalog, const Expr *operand) {
    if (!isDependent(operand))
        return {operand->getType()};
    std::vector<QualType> types;
    for (const Instances::Copy copy : catalog.instances().copiesOfOperand(operand))
        types.push_back(copy.expression->getType());
    const auto *call = dyn_cast<CallExpr>(operand->IgnoreParens());
    if (types.empty() && call != nullptr)
        for (const FunctionDecl *each : catalog.candidates(call))
            if (each != nullptr)
                types.push_back(each->getReturnType().getNonReferenceType());
    if (types.empty() && !operand->getType()->isSpecificBuiltinType(BuiltinType::Dependent))
        types.push_back(operand->getType());
    return types;
}

void checkArm(File &file, const Expr *arm) {
    const Expr *core = coreOfArm(arm);
    const bool isCall = file.catalog.isSuspension(core) && markerOf(core) == Marker::None;
    if (!isCall && !isWait(core) && !isBareTask(file.catalog, arm)) {
        file.error(core->getExprLoc(),
                   "an arm is a call of a coroutine or a yc_await, alone or assigned to a place");
        return;
    }
    const std::function<void(const Stmt *)> search = [&](const Stmt *part) {
        if (part != core && file.catalog.isSuspension(part))
            file.error(cast<Expr>(part)->getExprLoc(),
                       "the arguments and the place of an arm can't suspend; do that first, or "
                       "make the arm a coroutine of its own");
        if (isa<BreakStmt, ContinueStmt>(part))
            file.error(part->getBeginLoc(), "an arm can't hold a 'break' or a 'continue'");
        if (!isRace(part)) // which has its own check
            llvm::for_each(evaluatedChildren(part), search);
    };
    search(arm);
}

void checkRace(File &file, const Expr *race) {
    const std::vector<const Expr *> arms = armsIn(race);
    if (arms.empty() || arms.size() > mostArms)
        file.error(race->getExprLoc(), "a yc_race or a yc_all takes from 1 to " +
                                           std::to_string(mostArms) +
                                           " arms; an arm may be another");
    for (const Expr *arm : arms)
        checkArm(file, arm);
}

void checkAwait(File &file, const Routine &routine, const CallExpr *await) {
    const auto isItsRange = [&](const CXXForRangeStmt *loop) {
        return awaitOfGenerator(file.catalog, loop) == await;
    };
    if (isGeneratorType(argumentOf(await)->getType()) && llvm::none_of(routine.loops, isItsRange))
        file.error(await->getExprLoc(),
                   "a generator can be awaited only as the range of a range-for");
    if (!awaitsWaitingCall(file.catalog, await))
        return;
    const auto copies = file.catalog.instances().copiesOfOperand(argumentOf(await));
    checkAwaitedHelpers(copies.empty() ? argumentOf(await) : copies.front().expression,
                        file.diagnostics);
}

// The call that made the generator, also through a local that is initialised with it.
const CallExpr *sourceOfRange(const CXXForRangeStmt *loop) {
    const auto *name = dyn_cast<DeclRefExpr>(asWritten(loop->getRangeInit())->IgnoreParens());
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->hasInit() && !isa<ParmVarDecl>(variable)
               ? dyn_cast<CallExpr>(asWritten(variable->getInit()))
               : rangeCall(loop);
}

void warnIfSpinning(File &file, const CXXForRangeStmt *loop) {
    const CallExpr *call = sourceOfRange(loop);
    if (call == nullptr || awaitOfGenerator(file.catalog, loop) != nullptr)
        return;
    for (const Routine *callee : file.catalog.callees(call).coroutines)
        if (callee->kind == Routine::Kind::Generator && mayWait(file.catalog, *callee)) {
            file.diagnostics.warning(toModel(loop->getRangeInit()->getExprLoc()),
                                     "this loop spins while " + inQuotes(callee->name()) +
                                         " waits; in a coroutine, write 'for (x : "
                                         "yc_await(generator))', and elsewhere use resume()");
            return;
        }
}

} // namespace

bool awaitsWaitingCall(Catalog &catalog, const CallExpr *await) {
    const std::vector<QualType> types = possibleTypes(catalog, argumentOf(await));
    return !types.empty() && llvm::all_of(types, isTaskStatus);
}

// Where a template doesn't show the type, the runtime's headers refuse a wrong guess.
const CallExpr *awaitOfGenerator(Catalog &catalog, const CXXForRangeStmt *loop) {
    const auto *await = dyn_cast<CallExpr>(asWritten(loop->getRangeInit())->IgnoreParens());
    if (await == nullptr || markerOf(await) != Marker::Await)
        return nullptr;
    if (const CallExpr *call = awaitedCall(await); call != nullptr && catalog.mayGiveTask(call))
        return nullptr;
    const auto mayBeGenerator = [](QualType type) {
        return isGeneratorType(type) || (type->isDependentType() && !isTaskType(type)) ||
               type->isUndeducedType();
    };
    return llvm::all_of(possibleTypes(catalog, argumentOf(await)), mayBeGenerator) ? await
                                                                                   : nullptr;
}

bool isBareTask(Catalog &catalog, const Expr *arm) {
    const auto *call = dyn_cast<CallExpr>(initializerOf(arm));
    return call != nullptr && !catalog.isSuspension(call) &&
           (call->isTypeDependent() ? catalog.mayGiveTask(call)
                                    : call->isPRValue() && isTaskType(call->getType()));
}

bool mayWait(Catalog &catalog, const Routine &routine) {
    llvm::SetVector<const Routine *> reached;
    reached.insert(&routine);
    for (std::size_t i = 0; i < reached.size(); ++i) {
        if (reached[i]->waitsOutOfSight)
            return true;
        for (const Expr *suspension : reached[i]->suspensions) {
            const CallExpr *call = callIn(suspension);
            const Callees callees = call != nullptr ? catalog.callees(call) : Callees();
            if (markerOf(suspension) == Marker::WaitUntil ||
                (markerOf(suspension) == Marker::Await &&
                 (callees.hasOthers || callees.coroutines.empty())))
                return true;
            reached.insert(callees.coroutines.begin(), callees.coroutines.end());
        }
    }
    return false;
}

void checkWaits(File &file) {
    for (const Routine *routine : file.catalog.defined()) {
        for (const CXXForRangeStmt *loop : routine->loops)
            warnIfSpinning(file, loop);
        if (!routine->isCoroutine())
            continue;
        for (const Expr *suspension : routine->suspensions) {
            if (isRace(suspension))
                checkRace(file, suspension);
            else if (markerOf(suspension) == Marker::Await)
                checkAwait(file, *routine, cast<CallExpr>(suspension));
        }
    }
}

} // namespace yieldc::cxx
