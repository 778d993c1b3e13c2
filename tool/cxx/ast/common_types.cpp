#include "cxx/ast/common_types.h"

#include <clang/Sema/Template.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

std::vector<const TemplateTypeParmDecl *> typeParametersOf(const FunctionDecl *function) {
    llvm::SmallVector<const TemplateParameterList *> lists;
    for (unsigned i = 0; i < function->getNumTemplateParameterLists(); ++i)
        lists.push_back(function->getTemplateParameterList(i));
    for (const DeclContext *scope = function; scope != nullptr; scope = scope->getLexicalParent())
        lists.push_back(cast<Decl>(scope)->getDescribedTemplateParams());
    std::vector<const TemplateTypeParmDecl *> parameters;
    for (const TemplateParameterList *list : lists)
        for (const NamedDecl *each :
             list != nullptr ? list->asArray() : ArrayRef<const NamedDecl *>())
            if (const auto *type = dyn_cast<TemplateTypeParmDecl>(each);
                type != nullptr && !type->isImplicit() && !type->isParameterPack() &&
                type->getIdentifier() != nullptr)
                parameters.push_back(type);
    return parameters;
}

QualType argumentFor(Sema &sema, const TemplateTypeParmDecl *parameter,
                     const FunctionDecl *instance) {
    const MultiLevelTemplateArgumentList all = sema.getTemplateInstantiationArgs(instance);
    const unsigned depth = parameter->getDepth();
    return depth < all.getNumLevels() && all.hasTemplateArgument(depth, parameter->getIndex())
               ? all(depth, parameter->getIndex()).getAsType()
               : QualType();
}

QualType findCommon(Sema &sema, const FunctionDecl *pattern, ArrayRef<Instances::Copy> copies,
                    llvm::function_ref<QualType(const Expr *)> typeOf) {
    if (copies.empty())
        return {};
    const ASTContext &ast = sema.getASTContext();
    const auto isAlways = [&](llvm::function_ref<QualType(const FunctionDecl *)> wanted) {
        return llvm::all_of(copies, [&](Instances::Copy copy) {
            const QualType type = wanted(copy.function);
            return !type.isNull() && ast.hasSameUnqualifiedType(typeOf(copy.expression), type);
        });
    };
    for (const TemplateTypeParmDecl *parameter : typeParametersOf(pattern))
        if (isAlways([&](const FunctionDecl *each) { return argumentFor(sema, parameter, each); }))
            return ast.getTypeDeclType(parameter);
    const QualType first =
        typeOf(copies.front().expression).getCanonicalType().getUnqualifiedType();
    return isAlways([&](const FunctionDecl *) { return first; }) ? first : QualType();
}

} // namespace

QualType commonType(Sema &sema, const FunctionDecl *pattern, ArrayRef<Instances::Copy> copies) {
    return findCommon(sema, pattern, copies, [](const Expr *each) { return each->getType(); });
}

QualType commonElementType(Sema &sema, const FunctionDecl *pattern,
                           ArrayRef<Instances::Copy> arrays) {
    return findCommon(sema, pattern, arrays, [&](const Expr *each) {
        return sema.getASTContext().getAsArrayType(each->getType())->getElementType();
    });
}

} // namespace yieldc::cxx
