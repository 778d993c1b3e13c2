// The differences between the supported versions of Clang's AST.
#pragma once

#include <llvm/Config/llvm-config.h>

#include <clang/AST/ASTContext.h>
#include <clang/AST/TypeLoc.h>

namespace yieldc {

inline clang::QualType typeOfTag(const clang::ASTContext &ast, const clang::TagDecl *tag) {
#if LLVM_VERSION_MAJOR >= 22
    return ast.getCanonicalTagType(tag);
#else
    return ast.getTagDeclType(tag);
#endif
}

// The type that `scope::` names, or null.
inline const clang::Type *typeOfScope(clang::NestedNameSpecifierLoc scope) {
#if LLVM_VERSION_MAJOR >= 22
    const clang::NestedNameSpecifier named = scope.getNestedNameSpecifier();
    return named.getKind() == clang::NestedNameSpecifier::Kind::Type ? named.getAsType() : nullptr;
#else
    return scope.getNestedNameSpecifier()->getAsType();
#endif
}

// Before version 22, the `space::` of `space::name` is a node around the type.
inline const clang::Type *withoutScope(const clang::Type *type) {
#if LLVM_VERSION_MAJOR < 22
    if (const auto *qualified = llvm::dyn_cast_or_null<clang::ElaboratedType>(type))
        return qualified->getNamedType().getTypePtr();
#endif
    return type;
}

} // namespace yieldc
