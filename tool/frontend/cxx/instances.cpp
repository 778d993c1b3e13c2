#include "frontend/cxx/instances.h"

#include "frontend/cxx/syntax.h"
#include "frontend/cxx/traversal.h"

namespace yieldc::cxx {

using namespace clang;

Instances::Instances(const std::vector<const Decl *> &declarations) {
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [this](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        if (function->doesThisDeclarationHaveABody() && !function->isDependentContext())
            add(function->getBody());
        visit();
    };
    for (const Decl *declaration : declarations)
        traversal.run(declaration);
}

void Instances::add(const Stmt *body) {
    llvm::DenseSet<const Expr *> elided;
    forEachEvaluated(body, [&](const Stmt *statement) {
        if (const auto *expression = dyn_cast<Expr>(statement))
            elided.insert(elidedSource(expression));
        if (const auto *call = dyn_cast<CallExpr>(statement)) {
            if (!isa_and_nonnull<CXXConversionDecl>(call->getDirectCallee()))
                callees_[{call->getBeginLoc(), call->getEndLoc()}].insert(call->getDirectCallee());
            if (isa<CXXOperatorCallExpr>(call))
                overloaded_.insert(call->getExprLoc());
        }
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(statement);
        if (temporary == nullptr || elided.contains(temporary))
            return;
        const Expr *written = asWritten(temporary);
        const QualType type = temporary->getType().getCanonicalType();
        const auto [entry, isNew] =
            temporaries_.try_emplace({written->getBeginLoc(), written->getEndLoc()});
        Temporary &known = entry->second;
        if (written->isPRValue() && !isBraced(written) &&
            written->getType()->getCanonicalTypeUnqualified() ==
                type->getCanonicalTypeUnqualified()) {
            known.isItself = true;
            return;
        }
        known.varies = known.varies || (!known.converted.isNull() && known.converted != type);
        known.converted = type;
    });
}

llvm::ArrayRef<const FunctionDecl *> Instances::callees(const CallExpr *call) const {
    const auto found = callees_.find({call->getBeginLoc(), call->getEndLoc()});
    return found == callees_.end() ? llvm::ArrayRef<const FunctionDecl *>()
                                   : found->second.getArrayRef();
}

const Instances::Temporary *Instances::temporary(const Expr *operand) const {
    const Expr *written = asWritten(operand);
    const auto found = temporaries_.find({written->getBeginLoc(), written->getEndLoc()});
    return found == temporaries_.end() ? nullptr : &found->second;
}

} // namespace yieldc::cxx
