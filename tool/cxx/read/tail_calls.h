// Finds the calls by which a coroutine can start again in its own frame, instead of allocating one.
//
//     YC_GENERATOR(int) void count_down(int n) {
//         yc_yield(n);
//         if (n > 0)
//             count_down(n - 1);   // nothing runs after it, and no local is still needed
//     }
#pragma once

#include "cxx/read/escape_analysis.h"

namespace yieldc::cxx {

llvm::DenseSet<const clang::Stmt *> findTailCalls(const Routine &routine, const Exposure &exposure);

} // namespace yieldc::cxx
