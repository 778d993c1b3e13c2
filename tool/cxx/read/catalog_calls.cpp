// The part of the Catalog that finds which calls suspend or delegate, and so what is a coroutine.
#include "cxx/ast/syntax.h"
#include "cxx/read/catalog.h"
#include "cxx/read/lazy_bodies.h"
#include "cxx/read/task_bodies.h"
#include "parse/annotations.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool mayDelegate(const Routine &routine) {
    return routine.isCoroutine() || isGeneratorType(routine.function->getReturnType()) ||
           (routine.lambda != nullptr && routine.outer != nullptr && mayDelegate(*routine.outer));
}

} // namespace

// Without an instantiation to go by, a dependent member may be any coroutine of its name.
std::vector<const FunctionDecl *> Catalog::candidates(const CallExpr *call) {
    if (!call->isTypeDependent() || call->getDirectCallee() != nullptr)
        return {call->getDirectCallee()};
    std::vector<const FunctionDecl *> found = instances_.callees(call).vec();
    if (!found.empty())
        return found;
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    if (const auto *overloads = dyn_cast<OverloadExpr>(callee))
        for (const NamedDecl *each : overloads->decls())
            if (isa<UnresolvedUsingValueDecl>(each))
                llvm::append_range(found, membersByName_.lookup(each->getDeclName()));
            else
                found.push_back(each->getUnderlyingDecl()->getAsFunction());
    else if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee))
        found = membersByName_.lookup(member->getMember());
    else if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(callee))
        found = membersByName_.lookup(name->getDeclName());
    else if (const auto *variable = dyn_cast<DeclRefExpr>(callee))
        if (const auto *declared = dyn_cast<VarDecl>(variable->getDecl());
            declared != nullptr && declared->hasInit())
            if (const auto *lambda = dyn_cast<LambdaExpr>(asWritten(declared->getInit())))
                found.push_back(lambda->getCallOperator());
    return found;
}

Callees Catalog::callees(const CallExpr *call) {
    Callees result;
    for (const FunctionDecl *candidate : candidates(call)) {
        Routine *routine = coroutine(candidate);
        if (routine == nullptr)
            result.hasOthers = true;
        else if (!llvm::is_contained(result.coroutines, routine))
            result.coroutines.push_back(routine);
    }
    return result;
}

bool Catalog::mayGive(const CallExpr *call, bool (*isType)(QualType), Routine::Kind kind) {
    return llvm::any_of(candidates(call),
                        [&](const FunctionDecl *function) {
                            return function != nullptr && isType(function->getReturnType());
                        }) ||
           callees(call).any(kind);
}

bool Catalog::mayGiveGenerator(const CallExpr *call) {
    return mayGive(call, isGeneratorType, Routine::Kind::Generator);
}

bool Catalog::mayGiveTask(const CallExpr *call) {
    return mayGive(call, isTaskType, Routine::Kind::Task);
}

void Catalog::noteDelegation(Routine &routine, const Stmt *statement) {
    const auto *expression = dyn_cast_or_null<Expr>(statement);
    const Expr *core = expression != nullptr ? initializerOf(expression) : nullptr;
    const auto *comma = dyn_cast_or_null<BinaryOperator>(core);
    const auto *fold = dyn_cast_or_null<CXXFoldExpr>(core);
    if (const auto *choice = dyn_cast_or_null<ConditionalOperator>(core)) {
        noteDelegation(routine, choice->getTrueExpr());
        noteDelegation(routine, choice->getFalseExpr());
    } else if (comma != nullptr && comma->isCommaOp()) {
        noteDelegation(routine, comma->getLHS());
        noteDelegation(routine, comma->getRHS());
    } else if (fold != nullptr && fold->getOperator() == BO_Comma) {
        noteDelegation(routine, fold->getPattern());
    }
    const auto *call = dyn_cast_or_null<CallExpr>(core);
    if (call == nullptr || isWait(call) || callees(call).any(Routine::Kind::Annotated))
        return;
    if (call->isTypeDependent() ? mayGiveGenerator(call)
                                : call->isPRValue() && isGeneratorType(call->getType())) {
        delegations_.insert(call);
        routine.suspensions.push_back(call);
    }
}

void Catalog::findSuspensions(Routine &routine) {
    routine.suspensions.clear();
    routine.loops.clear();
    const bool delegates = mayDelegate(routine);
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        if (const auto *loop = dyn_cast<CXXForRangeStmt>(statement))
            routine.loops.push_back(loop);
        const Marker marker = markerOf(statement);
        if (const auto *call = dyn_cast<CallExpr>(statement))
            if (marker == Marker::None ? callees(call).any(Routine::Kind::Annotated)
                                       : marker != Marker::Defer)
                routine.suspensions.push_back(call);
        if (!delegates)
            return;
        if (const auto *block = dyn_cast<CompoundStmt>(statement))
            for (const Stmt *child : block->body())
                noteDelegation(routine, child);
        if (const auto *branch = dyn_cast<IfStmt>(statement); branch && branch->getElse())
            noteDelegation(routine, branch->getThen());
        if (const auto *branch = dyn_cast<IfStmt>(statement))
            noteDelegation(routine, branch->getInit());
        if (const auto *choice = dyn_cast<SwitchStmt>(statement))
            noteDelegation(routine, choice->getInit());
        if (const auto *each = dyn_cast<CXXForRangeStmt>(statement))
            noteDelegation(routine, each->getInit());
        if (const auto *counted = dyn_cast<ForStmt>(statement)) {
            noteDelegation(routine, counted->getInit());
            noteDelegation(routine, counted->getInc());
        }
        const auto *loop = dyn_cast<DoStmt>(statement);
        noteDelegation(routine, loop != nullptr ? loop->getBody() : lastSubstatement(statement));
    });
}

// Whether a lambda in it, which is no coroutine by itself, yields or delegates.
bool Catalog::suspendsInCallback(const Routine &routine) {
    bool found = false;
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        const auto *lambda = dyn_cast<LambdaExpr>(statement);
        Routine *inner = lambda != nullptr ? routineOf(lambda->getCallOperator()) : nullptr;
        if (found || inner == nullptr || inner->outer != &routine ||
            isLazyType(inner->function->getReturnType()) || hasAnnotation(inner->function))
            return;
        findSuspensions(*inner);
        found = llvm::any_of(inner->suspensions,
                             [&](const Expr *each) {
                                 return markerOf(each) == Marker::Yield ||
                                        markerOf(each) == Marker::YieldFrom || isDelegation(each);
                             }) ||
                suspendsInCallback(*inner);
    });
    return found;
}

void Catalog::makeLazy(Routine &routine) {
    if (isa<CXXMethodDecl>(routine.function) && !routine.isCoroutine())
        membersByName_[routine.function->getDeclName()].push_back(routine.function);
    const QualType result = routine.function->getReturnType();
    routine.kind = isTaskType(result) ? Routine::Kind::Task : Routine::Kind::Generator;
    if (routine.kind == Routine::Kind::Generator)
        routine.yielded = elementOf(result);
}

// A function that suspends is a generator or a task if it returns one. A lambda that does is a
// coroutine like the one around it.
void Catalog::classify(Routine &routine) {
    // A callee may have turned out to be a generator since the last time.
    for (const Expr *each : routine.suspensions)
        suspensions_.erase(each);
    findSuspensions(routine);
    const QualType result = routine.function->getReturnType();
    if (!routine.isLazy() &&
        (isTaskType(result) ? endsLikeTask(*this, routine) : isAnnotatedAsLazy(*this, routine)))
        makeLazy(routine);
    if (routine.kind == Routine::Kind::Ordinary &&
        (!routine.suspensions.empty() ||
         (isGeneratorType(result) && suspendsInCallback(routine)))) {
        const Routine *outer = routine.outer;
        while (outer != nullptr && outer->lambda != nullptr && !outer->isCoroutine())
            outer = outer->outer;
        if (isLazyType(result)) {
            makeLazy(routine);
        } else if (routine.lambda != nullptr && outer != nullptr && outer->isCoroutine()) {
            routine.kind = Routine::Kind::Annotated;
            routine.yielded = outer->yielded;
            routine.received = outer->received;
            if (routine.request == EngineRequest::Any)
                routine.request = outer->request;
        }
    }
    if (routine.isCoroutine())
        suspensions_.insert(routine.suspensions.begin(), routine.suspensions.end());
}

} // namespace yieldc::cxx
