// Visits all that is written in a declaration. Clang's visitor is slow to compile, so there is one.
#pragma once

#include <clang/AST/ExprCXX.h>

#include <functional>

namespace yieldc::cxx {

struct Traversal {
    bool withInstantiations = false;
    // Also for prototypes and lambdas. It calls `visit` to go inside.
    std::function<void(const clang::FunctionDecl *, const clang::LambdaExpr *,
                       llvm::function_ref<void()> visit)>
        onFunction;
    std::function<void(const clang::Stmt *)> onStatement;
    std::function<void(const clang::VarDecl *)> onVariable;
    std::function<void(const clang::CXXRecordDecl *)> onClass; // before its members
    std::function<void(clang::DecltypeTypeLoc)> onDecltype;
    std::function<void(clang::TypeLoc pointee)> onPointee; // of a pointer or a reference
    std::function<void(clang::TemplateSpecializationTypeLoc)>
        onTemplateType; // before its arguments

    void run(const clang::Decl *declaration) const;
};

} // namespace yieldc::cxx
