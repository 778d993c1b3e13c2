#include "cxx/read/kept_parameters.h"

#include "cxx/ast/syntax.h"

#include <clang/AST/ParentMap.h>
#include <clang/Basic/Builtins.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether `user` is just another name for its operand.
bool passesOn(const Stmt *user) {
    if (const auto *call = dyn_cast<CallExpr>(user))
        return call->getBuiltinCallee() == Builtin::BImove ||
               call->getBuiltinCallee() == Builtin::BIforward;
    const auto *conversion = dyn_cast<CastExpr>(user);
    return isa<ParenExpr>(user) || (conversion != nullptr && conversion->getCastKind() == CK_NoOp);
}

class KeptParameters {
public:
    explicit KeptParameters(Catalog &catalog) : catalog_(catalog) {}

    bool keepsArgument(const CallExpr *call, const Stmt *argument) {
        const FunctionDecl *callee = call->getDirectCallee();
        callee = callee != nullptr ? callee->getDefinition() : nullptr;
        if (callee == nullptr || !isa_and_nonnull<CompoundStmt>(callee->getBody()) ||
            catalog_.coroutine(callee) != nullptr)
            return true;
        const auto *method = dyn_cast<CXXMethodDecl>(callee);
        const bool startsWithObject = isa<CXXOperatorCallExpr>(call) && method != nullptr &&
                                      !method->isExplicitObjectMemberFunction();
        const auto arguments = llvm::ArrayRef<const Expr *>(call->getArgs(), call->getNumArgs())
                                   .drop_front(startsWithObject ? 1 : 0);
        const std::size_t position = llvm::find(arguments, argument) - arguments.begin();
        return (method != nullptr && method->isVirtual()) ||
               position >= std::min<std::size_t>(arguments.size(), callee->getNumParams()) ||
               keepsParameter(callee, callee->getParamDecl(position));
    }

private:
    bool keepsParameter(const FunctionDecl *function, const ParmVarDecl *parameter) {
        if (!parameter->getType()->isReferenceType())
            return true; // a view of the temporary
        // A recursion keeps it only if some other use does, and that settles the first question.
        if (!asked_.insert(parameter).second)
            return false;
        const ParentMap parents(function->getBody());
        return anyWritten(function->getBody(), [&](const Stmt *part) {
            const auto *name = dyn_cast<DeclRefExpr>(part);
            return name != nullptr && name->getDecl() == parameter &&
                   name->isNonOdrUse() != NOUR_Unevaluated && keepsName(parents, name);
        });
    }

    bool keepsName(const ParentMap &parents, const DeclRefExpr *name) {
        const Stmt *operand = name;
        const Stmt *user = parents.getParent(operand);
        while (user != nullptr && passesOn(user))
            user = parents.getParent(operand = user);
        if (user == nullptr)
            return true;
        if (const auto *conversion = dyn_cast<CastExpr>(user))
            return conversion->getCastKind() != CK_LValueToRValue &&
                   conversion->getCastKind() != CK_ToVoid;
        if (const auto *construction = dyn_cast<CXXConstructExpr>(user))
            return !construction->getConstructor()->isCopyOrMoveConstructor();
        const auto *call = dyn_cast<CallExpr>(user);
        return call == nullptr || keepsArgument(call, operand);
    }

    Catalog &catalog_;
    llvm::DenseSet<const ParmVarDecl *> asked_;
};

} // namespace

bool mayKeepArgument(Catalog &catalog, const CallExpr *call, const Expr *argument) {
    return KeptParameters(catalog).keepsArgument(call, argument);
}

} // namespace yieldc::cxx
