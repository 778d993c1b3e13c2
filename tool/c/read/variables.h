// A coroutine's variables and scopes, kept up to date as its body is read from top to bottom.
#pragma once

#include "c/read/declarators.h"

#include <llvm/ADT/StringMap.h>

namespace yieldc {

class VariableTable {
public:
    VariableTable(Context &context, const LocalNameTable &names, const AstIndex &seen, Body &body)
        : context_(context), names_(names), seen_(seen), body_(body) {}

    Index openScope();
    void closeScope();

    void declareParameter(const clang::ParmVarDecl *parameter);
    // The new variable, or none if this declares something else.
    Index declare(const DeclaratorText &text);
    // From here on, a variably modified type bars jumps into the scope.
    void completeDeclaration(const clang::NamedDecl *declaration);
    Index addHidden(Variable::Origin origin, Type type, clang::SourceLocation location);
    Index addType(Type type);
    [[nodiscard]] Index idOf(const clang::Decl *declaration) const;

    void noteSuspension();
    // The mentions in `range` have Nodes, or are never evaluated.
    void account(Range range);
    // This mention does not follow its variable to a field.
    void exempt(Index token) { exempt_.insert(token); }
    // Lets a cleanup reach the variables that it names. Gives the assignments that this takes.
    std::vector<Node> captureForCleanup(Range statements);
    // A cleanup of the present scope lets its address out.
    void escapeAtScopeExit(const clang::Decl *declaration);
    // Call once the whole body has been read.
    void finish();

private:
    struct OpenScope {
        Index id = 0;
        std::vector<llvm::StringRef> names;
        std::size_t hiddenBefore = 0;
        const clang::NamedDecl *variableLength = nullptr; // here or further out
    };

    Index add(Variable variable, const clang::VarDecl *declaration);
    void bind(const clang::NamedDecl *declaration, Index id);
    Node aliasArray(const clang::VarDecl *array);

    Context &context_;
    const LocalNameTable &names_;
    const AstIndex &seen_;
    Body &body_;
    std::vector<OpenScope> scopes_{1};
    llvm::DenseMap<const clang::Decl *, Index> ids_;
    llvm::StringMap<std::vector<Index>> bindings_; // innermost last; none for other things
    std::vector<Index> hidden_;                    // none once marked as shadowed
    llvm::DenseSet<Index> accounted_;              // tokens
    llvm::DenseSet<Index> exempt_;                 // tokens
    llvm::DenseSet<const clang::Decl *> reported_;
};

} // namespace yieldc
