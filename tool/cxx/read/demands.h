// What splitting an expression has to take care of: suspensions in it, and temporaries.
#pragma once

#include "cxx/ast/operands.h"
#include "cxx/read/file.h"

namespace yieldc::cxx {

struct Demands {
    bool suspends = false;
    bool temporaries = false; // it makes objects that last to the end of the full expression
    bool extended = false;    // or as long as a variable
};

class DemandFinder {
public:
    explicit DemandFinder(const File &file) : file_(file) {}

    Demands of(const clang::Expr *expression);
    [[nodiscard]] std::optional<Sequencing> sequencing(const clang::Expr *expression) const;
    // Whether it is the `p` of `p->member`, and an operator-> makes a temporary on the way.
    [[nodiscard]] bool givesProxy(const clang::Expr *operand) const;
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
