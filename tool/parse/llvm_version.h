// The differences between the supported versions of Clang's AST.
#pragma once

#include <llvm/Config/llvm-config.h>

#include <clang/AST/ASTContext.h>

namespace yieldc {

inline clang::QualType typeOfTag(const clang::ASTContext &ast, const clang::TagDecl *tag) {
#if LLVM_VERSION_MAJOR >= 22
    return ast.getCanonicalTagType(tag);
#else
    return ast.getTagDeclType(tag);
#endif
}

} // namespace yieldc
