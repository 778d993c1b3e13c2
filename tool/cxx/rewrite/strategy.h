// Chooses between splitting an expression and leaving it whole.
//
// A stackless body always splits. On a stack `sum += next();` can stay as it is, since the stack
// keeps everything. But `use(Name("a"), next());` is split there too: cancelling abandons the
// stack, and only a slot would see to it that the Name is destroyed.
#pragma once

#include "cxx/rewrite/step.h"
#include "cxx/split/splitter.h"

namespace yieldc::cxx {

bool mayStayWhole(Step &step, const clang::Expr *expression);
// Calls `write` with the Splitter that suits the expression, which may take two attempts.
Code withSplitter(Step &step, const clang::Expr *expression,
                  llvm::function_ref<Code(Splitter &)> write, bool mustSplit = false);

} // namespace yieldc::cxx
