// The last resort, for a body that neither engine can rewrite. It runs on a private stack, where a
// suspension is just a call, so every declaration and expression stays whole:
//
//     use(Name("a"), ({ yc_yield(); 1; }));       use(Name("a"), ({ yc_ctx.yield(); 1; }));
//
// Nothing knows of the Name but the compiler. So cancelling throws an exception from the place
// where it waits, and the function's own frame catches that: see <yieldc/cxx/unwinding.hpp>.
#pragma once

#include "cxx/rewrite/step.h"

namespace yieldc::cxx {

// Edits the suspensions in these expressions into calls, apart from those in statement expressions.
void callSuspensions(Step &step, llvm::ArrayRef<const clang::Stmt *> expressions);
// For calls that can't be edited, whose callees must therefore keep their form.
void callAsOrdinaryFunctions(Step &step, llvm::ArrayRef<const clang::Expr *> calls);

// The body, with what catches its cancellation.
Code catchingCancellation(Step &step, const Code &body);

} // namespace yieldc::cxx
