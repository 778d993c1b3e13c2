#include "cxx/read/owned_closures.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether it means the same after a stop in a forwarding reference.
bool canBeForwarded(const Expr *argument, const ParmVarDecl *parameter) {
    if (isa<CXXDefaultArgExpr>(argument))
        return !parameter->getType()->isReferenceType();
    const Expr *written = asWritten(argument);
    if (!hasType(written) || written->refersToBitField())
        return false;
    if (parameter->getType()->isPointerType() || parameter->getType()->isMemberPointerType())
        return !written->getType()->isIntegerType(); // a literal 0
    // A conversion's temporary would die too early.
    return !parameter->getType()->isReferenceType() ||
           parameter->getASTContext().hasSameUnqualifiedType(
               written->getType(), parameter->getType().getNonReferenceType());
}

bool canBeOwned(File &file, const CallExpr *call, const LambdaExpr *lambda) {
    const bool isResolved = isa<CXXOperatorCallExpr>(call) && call->getDirectCallee() != nullptr;
    const FunctionDecl *function = isResolved ? call->getDirectCallee() : lambda->getCallOperator();
    if (function->hasCXXExplicitFunctionObjectParameter())
        return false;
    if (!isResolved) // its instantiations will tell, unless they are out of sight
        return llvm::all_of(call->arguments(), hasType) &&
               (!file.isHeader ||
                llvm::none_of(function->parameters(), [](const ParmVarDecl *each) {
                    return each->getType()->isReferenceType();
                }));
    for (const auto [argument, parameter] :
         llvm::zip(llvm::drop_begin(call->arguments()), function->parameters()))
        if (!canBeForwarded(argument, parameter))
            return false;
    return lambda->getType()->isDependentType() || isMovable(file.sema, lambda->getType());
}

// The expression whose temporaries last as long as the generator that it gives, or null.
const Expr *consumedAtOnce(const File &file, const Stmt *statement) {
    if (const auto *loop = dyn_cast<CXXForRangeStmt>(statement))
        return loop->getRangeInit();
    return markerOf(statement) == Marker::YieldFrom || file.catalog.isDelegation(statement)
               ? cast<Expr>(statement)
               : nullptr;
}

// Where it is written. Both may be null.
const LambdaExpr *lambdaCalledBy(const CallExpr *call) {
    const auto *operation = dyn_cast_or_null<CXXOperatorCallExpr>(call);
    if (call == nullptr || (operation != nullptr && operation->getOperator() != OO_Call))
        return nullptr;
    return lambdaIn(operation != nullptr ? call->getArg(0) : call->getCallee());
}

} // namespace

const LambdaExpr *lambdaIn(const Expr *operand) {
    return dyn_cast<LambdaExpr>(asWritten(asWritten(operand)->IgnoreParens()));
}

bool holdsObjects(const LambdaExpr *lambda) {
    return lambda->getCaptureDefault() == LCD_ByCopy ||
           llvm::any_of(lambda->captures(), [](const LambdaCapture &capture) {
               return capture.getCaptureKind() != LCK_ByRef && capture.getCaptureKind() != LCK_This;
           });
}

void findOwnedClosures(File &file) {
    llvm::DenseSet<const Routine *> ruledOut; // by any instantiation
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onStatement = [&](const Stmt *statement) {
        if (const Expr *consumed = consumedAtOnce(file, statement))
            forEachEvaluated(consumed, [&](const Stmt *part) {
                if (const auto *lambda = dyn_cast<LambdaExpr>(part))
                    ruledOut.insert(file.catalog.routineOf(lambda->getCallOperator()));
            });
        if (const LambdaExpr *awaited = lambdaCalledBy(awaitedCall(statement)))
            ruledOut.insert(file.catalog.routineOf(awaited->getCallOperator()));
        const auto *call = dyn_cast<CallExpr>(statement);
        const LambdaExpr *lambda = lambdaCalledBy(call);
        Routine *routine =
            lambda != nullptr ? file.catalog.coroutine(lambda->getCallOperator()) : nullptr;
        if (routine == nullptr || !routine->isLazy() || !holdsObjects(lambda))
            return;
        if (!canBeOwned(file, call, lambda))
            ruledOut.insert(routine);
        routine->ownsClosure = !ruledOut.contains(routine);
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
}

} // namespace yieldc::cxx
