#include "cxx/read/abandoned_objects.h"

#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/read/catalog.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Something else sees to the object that `guarded` makes.
bool abandonsBesides(const Instances &instances, const Stmt *part, const Expr *guarded,
                     llvm::function_ref<bool(const Stmt *)> suspends) {
    const auto *expression = dyn_cast<Expr>(part);
    if (expression == nullptr || isa<StmtExpr>(part))
        return false;
    if (leavesOutInnerTemporary(expression))
        return anyWritten(cast<CXXDefaultArgExpr>(expression)->getExpr(),
                          llvm::IsaPred<CXXBindTemporaryExpr>);
    if (const MaterializeTemporaryExpr *unsaid = defaultTemporary(expression))
        return hasDestructor(unsaid->getType());
    const bool hasElements =
        isa<InitListExpr>(part) && !isDependent(expression) && hasDestructor(expression->getType());
    if ((instances.makesObject(part) && initializerOf(expression) != initializerOf(guarded)) ||
        ((isa<CXXNewExpr, CXXThrowExpr>(part) || hasElements) && suspends(part)))
        return true;
    // A parameter is its callee's to guard, as long as no other argument suspends.
    const auto children = evaluatedChildren(part);
    const auto suspending = llvm::count_if(children, suspends);
    return llvm::any_of(children, [&](const Stmt *child) {
        const bool isParameter = isa<CallExpr, CXXConstructExpr>(part) &&
                                 instances.makesObject(child) && markerOf(part) == Marker::None;
        const bool isAlone = suspending == (suspends(child) ? 1 : 0);
        return abandonsBesides(instances, child,
                               isParameter && isAlone ? cast<Expr>(child) : guarded, suspends);
    });
}

} // namespace

bool abandonsObjects(const Instances &instances, const Expr *expression,
                     llvm::function_ref<bool(const Stmt *)> suspends) {
    return abandonsBesides(instances, expression, expression, suspends);
}

} // namespace yieldc::cxx
