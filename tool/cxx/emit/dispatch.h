// Writes the switches and labels that take a step to its resume point.
//
// Each stop opens a switch that lasts to the end of its scope. Its cases stand at the suspensions,
// and before the declarations that a resume has to pass through:
//
//     switch (yc_ctx.resuming_at()) { case 0:
//         return yc_ctx.suspend(5, YC_YIELDED); case 5: ...
//         YC_FALLTHROUGH; default: YC_LOCAL(name, ...){"ab"};
//         switch (yc_ctx.resuming_at()) { case 0:
//             return yc_ctx.suspend(7, YC_YIELDED); case 7: default: ...
//         }
//     }
//
// Such a switch would take over the user's own `break` and `case`. Where there is one, it jumps:
//
//     switch (yc_ctx.resuming_at()) { case 0: break; case 5: goto yc_resume_5; default: goto ...; }
#pragma once

#include "cxx/model/program.h"

#include <span>

namespace yieldc::cxx {

// The text for each kind of piece.
struct DispatchText {
    std::vector<std::string> entries, dispatches, ends; // for each stop
    std::vector<std::string> resumes;                   // for each resume point
};

// `pieces` are those of the whole file, in order and without groups.
DispatchText writeDispatches(const LoweredFile &program, const States &states,
                             std::span<const Code::Piece *const> pieces);

} // namespace yieldc::cxx
