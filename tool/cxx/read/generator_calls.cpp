#include "cxx/read/generator_calls.h"

#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/read/kept_parameters.h"
#include "cxx/read/owned_closures.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

const MaterializeTemporaryExpr *temporaryIn(const Expr *argument) {
    for (;;) {
        const auto *member = dyn_cast<MemberExpr>(argument);
        if (!argument->isGLValue() || isa<MaterializeTemporaryExpr>(argument))
            return dyn_cast<MaterializeTemporaryExpr>(argument);
        if (!isa<CastExpr, ParenExpr>(argument) && (member == nullptr || member->isArrow()))
            return nullptr;
        argument = cast<Expr>(*argument->child_begin());
    }
}

// A generator refers to what a lambda without objects refers to, and not to the lambda.
bool needsNoClosure(File &file, const Expr *object) {
    const LambdaExpr *lambda = lambdaIn(object);
    const Routine *routine =
        lambda != nullptr ? file.catalog.coroutine(lambda->getCallOperator()) : nullptr;
    return lambda != nullptr &&
           (!holdsObjects(lambda) || (routine != nullptr && routine->ownsClosure));
}

// The temporary that a parameter refers to, also through a list, a view or a smart pointer.
const Expr *borrowedIn(const Expr *operand) {
    if (const MaterializeTemporaryExpr *unsaid = defaultTemporary(operand))
        return unsaid;
    if (const MaterializeTemporaryExpr *temporary = temporaryIn(operand))
        return temporary;
    const Expr *source = asWritten(operand);
    const bool isView = operand->isPRValue() && !hasDestructor(operand->getType()) &&
                        !operand->getType()->isArithmeticType();
    return isView && (isa<CXXStdInitializerListExpr>(initializerOf(operand)) ||
                      (source->isPRValue() && hasDestructor(source->getType())))
               ? operand
               : nullptr;
}

bool givesGenerator(File &file, const CallExpr *call) {
    return (call->isPRValue() && isGeneratorType(call->getType())) ||
           file.catalog.mayGiveGenerator(call);
}

bool givesLazyObject(File &file, const CallExpr *call) {
    return !isWait(call) && (givesGenerator(file, call) || file.catalog.mayGiveTask(call) ||
                             (call->isPRValue() && isTaskType(call->getType())));
}

// `return lambda();` leaves the generator with captures that die as it is returned.
void checkReturnedLambda(File &file, const Expr *value) {
    const auto *call = value != nullptr ? dyn_cast<CXXOperatorCallExpr>(asWritten(value)) : nullptr;
    if (call == nullptr || call->getOperator() != OO_Call)
        return;
    const auto *name = dyn_cast<DeclRefExpr>(asWritten(call->getArg(0)));
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    const Routine *callee = file.catalog.coroutine(call->getDirectCallee());
    if (variable != nullptr && variable->hasLocalStorage() &&
        !variable->getType()->isReferenceType() && !name->refersToEnclosingVariableOrCapture() &&
        callee != nullptr && callee->isLazy() && callee->lambda != nullptr &&
        holdsObjects(callee->lambda))
        file.diagnostics.warning(toModel(name->getLocation()),
                                 "the captures of " + inQuotes(variable->getNameAsString()) +
                                     " die before its " + lazyNoun(call->getType()) +
                                     " runs; call the lambda where it is written, so that the " +
                                     lazyNoun(call->getType()) + " owns them");
}

} // namespace

bool makesGenerator(File &file, const Expr *expression) {
    bool found = false;
    forEachEvaluated(expression, [&](const Stmt *part) {
        found = found || (isa<CallExpr>(part) && givesGenerator(file, cast<CallExpr>(part)));
    });
    return found;
}

void checkKeptGenerator(File &file, const Expr *value) {
    if (const Expr *written = value != nullptr ? asWritten(value) : nullptr;
        isa_and_nonnull<InitListExpr, CXXConstructExpr>(written))
        for (const Stmt *part : written->children())
            checkKeptGenerator(file, cast_or_null<Expr>(part));
    const auto *call = value != nullptr && !isDependent(value)
                           ? dyn_cast<CallExpr>(asWritten(asWritten(value)->IgnoreParens()))
                           : nullptr;
    if (call == nullptr || !givesLazyObject(file, call))
        return;
    const std::string noun = lazyNoun(call->getType());
    std::vector<const Expr *> operands(call->arg_begin(), call->arg_end());
    if (const Expr *object = objectOf(call).base)
        operands.push_back(object);
    for (const Expr *operand : operands) {
        checkKeptGenerator(file, operand);
        if (borrowedIn(operand) == nullptr ||
            (isa<CXXOperatorCallExpr>(call) && operand == call->getArg(0) &&
             needsNoClosure(file, operand)) ||
            !mayKeepArgument(file.catalog, call, operand))
            continue;
        const Location location = toModel(isa<CXXDefaultArgExpr>(operand) ? call->getRParenLoc()
                                                                          : operand->getBeginLoc());
        if (llvm::any_of(file.catalog.callees(call).coroutines, std::mem_fn(&Routine::isLazy)))
            file.diagnostics.error(
                location, "this temporary would die before the " + noun +
                              " that refers to "
                              "it runs; give it a variable, or take the parameter by value");
        else
            file.diagnostics.warning(location,
                                     "this temporary dies before the " + noun +
                                         " runs, which may refer to it; "
                                         "give it a variable, or take the parameter by value");
    }
}

void checkKeptGenerators(File &file) {
    findOwnedClosures(file);
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            for (const CXXCtorInitializer *member : constructor->inits())
                checkKeptGenerator(file, member->isWritten() ? member->getInit() : nullptr);
        visit();
    };
    traversal.onVariable = [&](const VarDecl *variable) {
        if (variable->hasInit() && !isa<ParmVarDecl>(variable))
            checkKeptGenerator(file, variable->getInit());
    };
    traversal.onStatement = [&](const Stmt *statement) {
        if (const auto *result = dyn_cast<ReturnStmt>(statement)) {
            checkKeptGenerator(file, result->getRetValue());
            checkReturnedLambda(file, result->getRetValue());
        }
        const auto *operation = dyn_cast<CXXOperatorCallExpr>(statement);
        if (operation != nullptr && operation->getOperator() == OO_Equal)
            checkKeptGenerator(file, operation->getArg(1));
        // As for push_back.
        const auto *call = dyn_cast<CXXMemberCallExpr>(statement);
        if (call != nullptr && call->getMethodDecl() != nullptr &&
            call->getMethodDecl()->getParent()->isInStdNamespace())
            for (const Expr *argument : call->arguments())
                checkKeptGenerator(file, argument);
        // A task that becomes a yc_handle.
        if (call != nullptr && isa_and_nonnull<CXXConversionDecl>(call->getMethodDecl()))
            checkKeptGenerator(file, call->getImplicitObjectArgument());
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
}

} // namespace yieldc::cxx
