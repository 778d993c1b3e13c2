#include "cxx/read/tail_calls.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether nothing else runs between the end of a statement, or a `break` in it, and the finish.
struct Ending {
    bool isLast = false;
    bool breakIsLast = false;
};

bool finishesAtOnce(const Stmt *statement, Ending ending) {
    if (const auto *result = dyn_cast<ReturnStmt>(statement))
        return result->getRetValue() == nullptr;
    return isa<BreakStmt>(statement) && ending.breakIsLast;
}

// The callee would find a temporary of the caller's overwritten.
bool makesTemporary(const Expr *argument) {
    const auto *omitted = dyn_cast<CXXDefaultArgExpr>(argument);
    return omitted != nullptr &&
           anyWritten(omitted->getExpr(),
                      llvm::IsaPred<MaterializeTemporaryExpr, CXXBindTemporaryExpr>);
}

bool isCleanup(const Stmt *statement) {
    const bool isLabel = isa<LabelStmt, SwitchCase, AttributedStmt>(statement);
    return isLabel ? isCleanup(lastSubstatement(statement)) : isDeferral(statement);
}

class TailCallFinder {
public:
    explicit TailCallFinder(const FunctionDecl *function) : function_(function) {}

    llvm::DenseSet<const Stmt *> found;

    // It doesn't enter a `try`, whose handlers have to outlive the call.
    void visit(const Stmt *statement, Ending ending) {
        if (statement == nullptr)
            return;
        if (const auto *result = dyn_cast<ReturnStmt>(statement)) {
            visit(result->getRetValue(), {.isLast = true});
        } else if (const auto *expression = dyn_cast<Expr>(statement)) {
            if (ending.isLast)
                visitCall(dyn_cast<CallExpr>(asWritten(expression)->IgnoreParens()));
        } else if (const auto *block = dyn_cast<CompoundStmt>(statement)) {
            visitBlock(block, ending);
        } else if (const auto *choice = dyn_cast<IfStmt>(statement)) {
            visit(choice->getThen(), ending);
            visit(choice->getElse(), ending);
        } else if (isa<SwitchStmt>(statement)) {
            visit(lastSubstatement(statement),
                  {.isLast = ending.isLast, .breakIsLast = ending.isLast});
        } else if (isa<WhileStmt, ForStmt>(statement)) {
            visit(lastSubstatement(statement), {.breakIsLast = ending.isLast});
        } else if (const auto *loop = dyn_cast<DoStmt>(statement)) {
            visit(loop->getBody(), {.breakIsLast = ending.isLast});
        } else if (isa<LabelStmt, SwitchCase, AttributedStmt>(statement)) {
            visit(lastSubstatement(statement), ending);
        }
    }

private:
    // What follows a yc_defer has that still to run.
    void visitBlock(const CompoundStmt *block, Ending ending) {
        const llvm::ArrayRef<Stmt *> all(block->body_begin(), block->body_end());
        for (std::size_t i = 0; i < all.size() && !isCleanup(all[i]); ++i)
            visit(all[i], {.isLast = i + 1 < all.size() ? finishesAtOnce(all[i + 1], ending)
                                                        : ending.isLast,
                           .breakIsLast = ending.breakIsLast});
    }

    void visitCall(const CallExpr *call) {
        const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
        if (callee != nullptr && callee->getCanonicalDecl() == function_->getCanonicalDecl() &&
            llvm::none_of(call->arguments(), makesTemporary))
            found.insert(call);
    }

    const FunctionDecl *function_;
};

} // namespace

llvm::DenseSet<const Stmt *> findTailCalls(const Routine &routine, const Exposure &exposure) {
    const FunctionDecl *function = routine.function;
    // `escape` also tells of each local, parameter and temporary that has a destructor.
    const bool ownsNothing = !exposure.escape && exposure.escaping.empty();
    // Another compiler might find a statement after the call, where Clang has an empty macro.
    if (routine.kind != Routine::Kind::Annotated || !routine.isNamed || function->isTemplated() ||
        !function->getReturnType()->isVoidType() || !ownsNothing ||
        routine.macroUses.mayHideStatements)
        return {};
    TailCallFinder finder(function);
    finder.visit(function->getBody(), {.isLast = true});
    return std::move(finder.found);
}

} // namespace yieldc::cxx
