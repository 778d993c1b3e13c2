#include "c/read/caveats.h"

#include <clang/AST/Attr.h>

namespace yieldc {
namespace {

using namespace clang;

// How an initialiser uses the variable that it initialises.
class OwnAddressFinder {
public:
    OwnAddressFinder(const VarDecl *variable, OperandRules &operands)
        : variable_(variable), operands_(operands) {}

    // A mention through which the variable may be read by way of its address, or null.
    const Expr *find() {
        visit({variable_->getInit(), Access::Escape}, {});
        if (handedOut_ != nullptr)
            return handedOut_;
        return isStored_ ? followed_ : nullptr;
    }

private:
    struct Surroundings {
        bool mayHandOut = false; // a call or an assignment
        bool isPointer = false;  // or a struct, which may hold one
    };

    void visit(const Operand &part, Surroundings around) {
        const auto *value = dyn_cast<Expr>(part.code);
        if (const auto *name = dyn_cast<DeclRefExpr>(part.code);
            name != nullptr && name->getDecl() == variable_) {
            if (!holdsAddress(part.access))
                followed_ = around.isPointer ? name : followed_;
            else if (around.mayHandOut)
                handedOut_ = name;
            else
                isStored_ = true;
        }
        const auto *binary = dyn_cast<BinaryOperator>(part.code);
        if (isa<CallExpr, AtomicExpr, StmtExpr>(part.code) ||
            (binary != nullptr && binary->isAssignmentOp()))
            around.mayHandOut = true;
        if (isa<ImplicitCastExpr, UnaryOperator>(part.code) &&
            (value->getType()->isPointerType() || value->getType()->isRecordType()))
            around.isPointer = true;
        for (const Operand &operand : operands_.of(part.code, part.access))
            visit(operand, around);
    }

    const VarDecl *variable_;
    OperandRules &operands_;
    const Expr *handedOut_ = nullptr; // as in `.h = area(&box)`
    bool isStored_ = false;           // as in `.self = &box`, which alone is harmless
    const Expr *followed_ = nullptr;  // as in `.h = box.self->w`
};

bool startsThreads(const ASTContext &ast) {
    for (const char *name : {"pthread_create", "thrd_create"})
        for (const NamedDecl *found : ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(name)))
            if (found->isReferenced())
                return true;
    return false;
}

// A compiler may reuse the result of these functions too, since they are declared const.
bool belongsToThread(const ValueDecl *declaration) {
    if (const auto *variable = dyn_cast<VarDecl>(declaration))
        return variable->getTLSKind() != VarDecl::TLS_None;
    return declaration->getIdentifier() != nullptr &&
           llvm::is_contained({"__errno_location", "__h_errno_location", "pthread_self"},
                              declaration->getName());
}

} // namespace

std::optional<Caveat> checkOwnAddress(const VarDecl *variable, Index id, OperandRules &operands) {
    const Expr *mention = OwnAddressFinder(variable, operands).find();
    if (mention == nullptr)
        return std::nullopt;
    return Caveat{Caveat::Condition::InFrame, id, toModel(mention->getBeginLoc()),
                  inQuotes(variable->getNameAsString()) +
                      " gets its whole value at once, so its earlier members can't yet be read "
                      "through this address; assign this member after the declaration"};
}

std::optional<Caveat> checkThreadLocals(const Context &context, const AstIndex &seen) {
    const auto name = llvm::find_if(seen.names, [](const DeclRefExpr *each) {
        return each->isNonOdrUse() != NOUR_Unevaluated && belongsToThread(each->getDecl());
    });
    if (name == seen.names.end() || !startsThreads(context.ast))
        return std::nullopt;
    return Caveat{Caveat::Condition::PrivateStack, none, toModel((*name)->getBeginLoc()),
                  "if another thread resumes this stackful coroutine, it may still see the first "
                  "thread's value here; reach it through a function that isn't inlined"};
}

std::optional<Caveat> checkLoopHints(const Context &context, const AttributedStmt *loop) {
    if (!isa<ForStmt>(loop->getSubStmt()) ||
        llvm::none_of(loop->getAttrs(), llvm::IsaPred<LoopHintAttr>))
        return std::nullopt;
    const SourceLocation keyword = loop->getSubStmt()->getBeginLoc();
    return Caveat{Caveat::Condition::FirstClauseMoves, context.map.token(keyword), toModel(keyword),
                  "this loop's pragma has no effect, since its first clause has to move between "
                  "the two; put that clause above the pragma"};
}

} // namespace yieldc
