// Finds each part of a full expression in the output, and checks that it runs as often as it
// should: once if Clang's graph evaluates it, and otherwise never.
#pragma once

#include "cxx/audit/comparison.h"

namespace yieldc::cxx::audit {

// The statements over which an expression is spread. Empty if it has no token of its own.
struct Span {
    Index first = none;
    Index last = 0;

    [[nodiscard]] bool empty() const { return first == none; }
    void add(Span other) {
        first = std::min(first, other.first);
        last = std::max(last, other.last);
    }
    void add(Index statement) {
        if (statement != none)
            add({statement, statement});
    }
};

using Spans = llvm::DenseMap<const clang::Stmt *, Span>;

// A local generator may stand for the call `replaced`, which may be null.
Spans place(Comparison &comparison, const clang::Expr *whole, const clang::Expr *replaced);

} // namespace yieldc::cxx::audit
