// Everything of interest that is written in one declaration, evaluated or not.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/DenseSet.h>

namespace yieldc {

struct TypeName {
    clang::SourceLocation location;
    const clang::NamedDecl *declaration = nullptr;
};

struct AstIndex {
    std::vector<const clang::DeclRefExpr *> names;
    std::vector<TypeName> typeNames;
    std::vector<TypeName> impliedTags; // that an expression needs complete, as `p->member` does
    std::vector<const clang::ValueDecl *> members;
    std::vector<clang::QualType> measuredTypes; // by sizeof, alignof or offsetof
    std::vector<clang::QualType> comparedTypes; // by __builtin_types_compatible_p
    std::vector<const clang::Expr *> choices;   // _Generic and __builtin_choose_expr
    std::vector<const clang::CallExpr *> calls;
    std::vector<const clang::NamedDecl *> declarations;
    std::vector<const clang::DeclStmt *> declarationStatements;
    std::vector<const clang::AddrLabelExpr *> labelAddresses;
    std::vector<clang::SourceLocation> functionNames;  // __func__ and its kin
    std::vector<clang::SourceRange> variableBounds;    // of variable-length arrays
    std::vector<clang::SourceRange> typeQueries;       // which can tell const from plain
    std::vector<clang::SourceLocation> listsWithEmbed; // the brace before each #embed
    llvm::DenseSet<const clang::Expr *> decayedArrays;
    llvm::DenseSet<const clang::Expr *> unchosen; // by _Generic or __builtin_choose_expr
};

AstIndex indexAst(const clang::Decl *declaration);
AstIndex indexAst(const clang::Stmt *code);
AstIndex indexAst(clang::TypeLoc type);

} // namespace yieldc
