#include "cxx/ast/traversal.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace yieldc::cxx {
namespace {

using namespace clang;

class TraversalVisitor : public RecursiveASTVisitor<TraversalVisitor> {
public:
    explicit TraversalVisitor(const Traversal &traversal) : traversal_(traversal) {}

    [[nodiscard]] bool shouldVisitTemplateInstantiations() const {
        return traversal_.withInstantiations;
    }

    bool TraverseDecl(Decl *declaration) {
        const auto *function = dyn_cast_or_null<FunctionDecl>(declaration);
        const auto visit = [&] { RecursiveASTVisitor::TraverseDecl(declaration); };
        if (function != nullptr && !function->isImplicit() && traversal_.onFunction)
            traversal_.onFunction(function, nullptr, visit);
        else
            visit();
        return true;
    }

    bool TraverseLambdaExpr(LambdaExpr *lambda) {
        const auto visit = [&] { RecursiveASTVisitor::TraverseLambdaExpr(lambda); };
        if (traversal_.onFunction)
            traversal_.onFunction(lambda->getCallOperator(), lambda, visit);
        else
            visit();
        if (const FunctionTemplateDecl *generic = lambda->getDependentCallOperator();
            generic != nullptr && traversal_.withInstantiations)
            for (FunctionDecl *instance : generic->specializations())
                TraverseDecl(instance);
        return true;
    }

    bool VisitStmt(Stmt *statement) { return tell(traversal_.onStatement, statement); }
    bool VisitVarDecl(VarDecl *variable) { return tell(traversal_.onVariable, variable); }
    bool VisitCXXRecordDecl(CXXRecordDecl *record) { return tell(traversal_.onClass, record); }
    bool VisitDecltypeTypeLoc(DecltypeTypeLoc type) { return tell(traversal_.onDecltype, type); }
    bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc type) {
        return tell(traversal_.onTemplateType, type);
    }
    bool VisitPointerTypeLoc(PointerTypeLoc type) {
        return tell(traversal_.onPointee, type.getPointeeLoc());
    }
    bool VisitReferenceTypeLoc(ReferenceTypeLoc type) {
        return tell(traversal_.onPointee, type.getPointeeLoc());
    }

private:
    template <class Callback, class Node> static bool tell(const Callback &callback, Node node) {
        if (callback)
            callback(node);
        return true;
    }

    const Traversal &traversal_;
};

} // namespace

void Traversal::run(const Decl *declaration) const {
    TraversalVisitor(*this).TraverseDecl(const_cast<Decl *>(declaration));
}

} // namespace yieldc::cxx
