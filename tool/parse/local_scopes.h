// Which of a function's declarations a word would mean at a token. Clang can't say, once it has
// parsed the function.
#pragma once

#include "parse/source_map.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/StringMap.h>

namespace yieldc {

class LocalScopes {
public:
    LocalScopes(const SourceMap &map, const clang::FunctionDecl *function);

    // Null if it is nothing local.
    [[nodiscard]] const clang::NamedDecl *find(llvm::StringRef name, Index token) const;
    // Whether the token is in a yc_defer or a lambda, and the declaration outside it.
    [[nodiscard]] bool isCaptured(const clang::NamedDecl *declaration, Index token) const;

private:
    struct Visible {
        const clang::NamedDecl *declaration = nullptr;
        Range tokens;
    };

    void visit(const clang::Stmt *statement, Index scopeEnd);
    void declare(const clang::Decl *declaration, Index scopeEnd);

    const SourceMap &map_;
    llvm::StringMap<std::vector<Visible>> byName_;
    std::vector<Range> closures_;
};

} // namespace yieldc
