// The operands of a C++ expression, the order in which they run, and what splitting them takes.
#pragma once

#include "frontend/cxx/file.h"

namespace yieldc::cxx {

struct Operands {
    std::vector<const clang::Expr *> all; // in an order that the language permits
    std::size_t ordered = 0; // this many must each be complete before any later one starts
    const clang::Expr *arrowBase = nullptr; // the one that `->` applies to
};
Operands operandsOf(const clang::Expr *expression);
// The `==` or `<=>` that C++20 makes of another comparison, or null.
const clang::Expr *impliedCall(const clang::Expr *expression);

// A built-in `&&`, `||` or comma.
struct Sequencing {
    clang::BinaryOperatorKind kind;
    const clang::Expr *left;
    const clang::Expr *right;
};

// Whether evaluating it has no effect, and gives the same whenever that happens.
bool isStable(const clang::ASTContext &ast, const clang::Expr *expression);
// Whether decltype can be applied to its text a second time.
bool isRepeatable(const clang::Expr *expression);
bool hasType(const clang::Expr *expression); // unlike braces and overloaded names
bool isMovable(clang::Sema &sema, clang::QualType type);
// Agrees with yc::impl::is_plain where it says yes.
bool isPlain(clang::Sema &sema, clang::QualType type);

// The temporary of a default argument that something could refer to, or null.
const clang::MaterializeTemporaryExpr *defaultTemporary(const clang::Stmt *argument);

// An element of an array or aggregate that must not be copied into place.
bool isObjectElement(const clang::Expr *element);
// Whether each element is an object of its own, which can be given its initialiser as text.
bool hasSeparateElements(const clang::ASTContext &ast, const clang::InitListExpr *list);

struct Demands {
    bool suspends = false;
    bool temporaries = false; // it makes objects that last to the end of the full expression
    bool extended = false;    // or as long as a variable
};

class Demander {
public:
    explicit Demander(const File &file) : file_(file) {}

    Demands of(const clang::Expr *expression);
    [[nodiscard]] std::optional<Sequencing> sequencing(const clang::Expr *expression) const;
    // Whether an operand of a dependent expression may turn out to be a temporary.
    [[nodiscard]] bool mayBeTemporary(const clang::Expr *operand, const clang::Expr *user) const;
    // And whether a variable keeps it alive.
    [[nodiscard]] bool isExtended(const clang::Expr *operand, const clang::Expr *user) const;
    [[nodiscard]] bool isExtended(const clang::MaterializeTemporaryExpr *temporary) const {
        return temporary->getStorageDuration() == clang::SD_Automatic ||
               extended_.contains(temporary);
    }
    // Says so of an operand that no instantiation shows, before anything is asked.
    void extend(const clang::Expr *operand) { extended_.insert(operand); }

private:
    const File &file_;
    llvm::DenseSet<const clang::Expr *> extended_;
    llvm::DenseMap<const clang::Expr *, Demands> known_;
};

} // namespace yieldc::cxx
