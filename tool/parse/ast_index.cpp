#include "parse/ast_index.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace yieldc {
namespace {

using namespace clang;

class IndexBuilder : public RecursiveASTVisitor<IndexBuilder> {
public:
    explicit IndexBuilder(AstIndex &seen) : seen_(seen) {}

    bool VisitDeclRefExpr(DeclRefExpr *name) { return add(seen_.names, name); }
    bool VisitCallExpr(CallExpr *call) { return add(seen_.calls, call); }
    bool VisitNamedDecl(NamedDecl *declaration) { return add(seen_.declarations, declaration); }
    bool VisitDeclStmt(DeclStmt *statement) { return add(seen_.declarationStatements, statement); }
    bool VisitAddrLabelExpr(AddrLabelExpr *address) { return add(seen_.labelAddresses, address); }
    bool VisitPredefinedExpr(PredefinedExpr *name) {
        return add(seen_.functionNames, name->getLocation());
    }
    bool VisitSourceLocExpr(SourceLocExpr *query) {
        return query->getIdentKind() != SourceLocIdentKind::Function ||
               add(seen_.functionNames, query->getBeginLoc());
    }
    bool VisitExpr(Expr *value) {
        const QualType type = value->getType();
        const TagDecl *tag =
            type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsTagDecl();
        return tag == nullptr || add(seen_.impliedTags, TypeName{value->getExprLoc(), tag});
    }
    bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *size) {
        return add(seen_.measuredTypes, size->getTypeOfArgument());
    }
    bool VisitOffsetOfExpr(OffsetOfExpr *offset) {
        return add(seen_.measuredTypes, offset->getTypeSourceInfo()->getType());
    }
    bool VisitMemberExpr(MemberExpr *member) {
        add(seen_.members, member->getMemberDecl());
        const auto *whole = dyn_cast<TagDecl>(member->getMemberDecl()->getDeclContext());
        return whole == nullptr || add(seen_.impliedTags, TypeName{member->getMemberLoc(), whole});
    }
    bool VisitChooseExpr(ChooseExpr *choice) {
        add(seen_.choices, choice);
        if (choice->isConditionDependent())
            return true;
        const Expr *other = choice->isConditionTrue() ? choice->getRHS() : choice->getLHS();
        seen_.unchosen.insert(other->IgnoreParenImpCasts());
        return true;
    }
    bool VisitInitListExpr(InitListExpr *list) {
        const auto isEmbed = [](const Expr *element) {
            return element != nullptr && isa<EmbedExpr>(element->IgnoreImpCasts());
        };
        return llvm::none_of(list->inits(), isEmbed) ||
               add(seen_.listsWithEmbed, list->getLBraceLoc());
    }
    bool VisitTagDecl(TagDecl *tag) {
        tags_.insert(tag);
        return true;
    }
    bool VisitTagTypeLoc(TagTypeLoc type) {
        // A type that an expression defines is a child of no statement.
        if (type.isDefinition() && type.getDecl()->getParentFunctionOrMethod() != nullptr &&
            !tags_.contains(type.getDecl()))
            TraverseDecl(type.getDecl());
        return add(seen_.typeNames, TypeName{type.getNameLoc(), type.getDecl()});
    }
    bool VisitTypedefTypeLoc(TypedefTypeLoc type) {
        return add(seen_.typeNames, TypeName{type.getNameLoc(), type.getTypePtr()->getDecl()});
    }
    bool VisitVariableArrayTypeLoc(VariableArrayTypeLoc type) {
        return add(seen_.variableBounds, type.getBracketsRange());
    }
    bool VisitGenericSelectionExpr(GenericSelectionExpr *selection) {
        add(seen_.choices, selection);
        for (const auto association : selection->associations())
            if (!association.isSelected())
                seen_.unchosen.insert(association.getAssociationExpr()->IgnoreParenImpCasts());
        return add(seen_.typeQueries, selection->getSourceRange());
    }
    bool VisitVarDecl(VarDecl *variable) {
        const QualType type = variable->getType();
        return !variable->hasInit() || !type->isPointerType() ||
               type->getContainedAutoType() == nullptr ||
               add(seen_.typeQueries, variable->getInit()->getSourceRange());
    }
    bool VisitTypeTraitExpr(TypeTraitExpr *trait) {
        for (const TypeSourceInfo *argument : trait->getArgs())
            add(seen_.comparedTypes, argument->getType());
        return add(seen_.typeQueries, trait->getSourceRange());
    }
    bool VisitImplicitCastExpr(ImplicitCastExpr *cast) {
        if (cast->getCastKind() == CK_ArrayToPointerDecay)
            seen_.decayedArrays.insert(cast->getSubExpr()->IgnoreParens());
        return true;
    }

private:
    template <class List, class Item> static bool add(List &list, Item item) {
        list.push_back(item);
        return true;
    }

    AstIndex &seen_;
    llvm::DenseSet<const TagDecl *> tags_;
};

} // namespace

AstIndex indexAst(const Decl *declaration) {
    AstIndex seen;
    IndexBuilder(seen).TraverseDecl(const_cast<Decl *>(declaration));
    return seen;
}

AstIndex indexAst(const Stmt *code) {
    AstIndex seen;
    IndexBuilder(seen).TraverseStmt(const_cast<Stmt *>(code));
    return seen;
}

AstIndex indexAst(TypeLoc type) {
    AstIndex seen;
    IndexBuilder(seen).TraverseTypeLoc(type);
    return seen;
}

} // namespace yieldc
