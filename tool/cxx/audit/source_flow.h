// What Clang's control-flow graph says of the original function.
#pragma once

#include <clang/Analysis/CFG.h>
#include <llvm/ADT/DenseSet.h>

namespace yieldc::cxx::audit {

// As with __builtin_constant_p.
bool ignoresArguments(const clang::ASTContext &ast, const clang::Stmt *call);

class SourceFlow {
public:
    SourceFlow(const clang::FunctionDecl *function,
               llvm::function_ref<bool(const clang::Stmt *)> isSuspension);

    // Clang has no graph for some templates, such as one that loops over a dependent range. The
    // tree then says what is evaluated, and no local is known to be needed.
    [[nodiscard]] bool exists() const { return graph_ != nullptr; }
    [[nodiscard]] bool evaluates(const clang::Stmt *part) const {
        return evaluated_.contains(part);
    }
    [[nodiscard]] bool destroys(const clang::Stmt *temporary) const {
        return destroyed_.contains(temporary);
    }

    // When the storage of a local is needed.
    enum class Need : std::uint8_t { WhereUsed, ToItsEnd };
    // A suspension among those that `counts`, after which the variable is still needed. Null if
    // there is none. Running its destructor is a use.
    [[nodiscard]] const clang::Stmt *
    suspensionAcross(const clang::VarDecl *variable, Need need,
                     llvm::function_ref<bool(const clang::Stmt *)> counts) const;

private:
    using Place = std::pair<unsigned, unsigned>; // a block, and an element in it
    struct Events {
        std::vector<Place> uses, ends;
        std::vector<Place> bounds; // its declarations and its ends, in order
    };

    void add(const clang::CFGElement &element, Place place);

    std::unique_ptr<clang::CFG> graph_;
    std::vector<const clang::CFGBlock *> blocks_; // by number
    llvm::DenseSet<const clang::Stmt *> evaluated_, destroyed_, ignored_;
    llvm::DenseMap<const clang::ValueDecl *, Events> variables_;
    std::vector<Place> suspensions_;
};

} // namespace yieldc::cxx::audit
