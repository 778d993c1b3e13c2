// Rewrites one function. A lowered body stays inside it, as a lambda, so that `this`, private
// members and template parameters keep their meaning:
//
//     inline void range(int yc_lo, int yc_hi) {
//         using yc_context = yc::impl::context<YC_KEY(::range), int, void, unsigned char, 1>;
//         auto yc_step = [](yc_context yc_ctx, int lo, int hi) -> yc_status { ... };
//         yc::impl::define<yc_context, 1>(yc_step);
//     }
//
// <yieldc/cxx/definition.hpp> says how a frame comes of that.
#pragma once

#include "cxx/read/file.h"
#include "model/names.h"

namespace yieldc::cxx {

struct Trial {
    std::vector<Obstacle> obstacles; // to the stackless engine
    bool allocates = false;          // it delegates to a generator that lies in a block of its own
    std::optional<Code> body;        // unless an obstacle or an error has left it incomplete
    std::map<Index, const clang::Expr *> resumed; // the suspension at each resume point
};
// Rewrites the body only to see what that takes, and edits nothing.
Trial tryLowering(File &file, Routine &routine);
// Likewise, whether it can be rewritten for a stack without an error.
bool fitsOnStack(File &file, Routine &routine);

// Gives the names that its parameters now have.
std::vector<std::string> rewriteFunction(File &file, Routine &routine, Names &names);

} // namespace yieldc::cxx
