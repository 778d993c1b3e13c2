#include "cxx/split/parameters.h"

#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether nothing in `node` that could notice a destructor runs after the call.
bool endsWith(const ASTContext &ast, const Expr *node, const Expr *call) {
    if (node == call)
        return true;
    const std::vector<const Expr *> operands = operandsOf(node).all;
    const auto inner = llvm::find_if(operands, [&](const Expr *each) {
        return anyWritten(each, [&](const Stmt *part) { return part == call; });
    });
    const auto *construction = dyn_cast<CXXConstructExpr>(node);
    if (inner == operands.end() || isa<CallExpr, CXXNewExpr>(node) ||
        (construction != nullptr && !construction->isElidable()))
        return false;
    const auto *binary = dyn_cast<BinaryOperator>(node);
    const bool chooses = isa<ConditionalOperator>(node) ||
                         (binary != nullptr && (binary->isCommaOp() || binary->isLogicalOp()));
    const auto isQuiet = [&](const Expr *each) {
        return each == *inner || !each->HasSideEffects(ast);
    };
    return ((chooses && inner != operands.begin()) || llvm::all_of(operands, isQuiet)) &&
           endsWith(ast, *inner, call);
}

} // namespace

void warnOfEarlyParameters(const Splitter &splitter, const Expr *fullExpression) {
    const File &file = splitter.file;
    for (const Expr *call : splitter.earlyCalls) {
        const Expr *argument = nullptr;
        for (const Expr *copy : isDependent(call) ? file.catalog.instances().callsFrom(call)
                                                  : llvm::ArrayRef<const Expr *>(call))
            if (argument == nullptr && !isLazyType(copy->getType())) // whose frame takes it over
                argument = noticedParameter(file.ast, copy);
        if (argument != nullptr && !endsWith(file.ast, fullExpression, call))
            file.diagnostics.warning(toModel(call->getExprLoc()),
                                     describeEarlyParameter(file.ast, argument));
    }
}

} // namespace yieldc::cxx
