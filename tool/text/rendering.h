// Turns a Writer's pieces into text, and decides for each macro invocation whether it can stay:
//
//     #define TWICE(x) ((x) + (x))
//     TWICE(n)        with `n` in the frame    ->  TWICE(frame->n)
//     TWICE(next())   cut at both calls        ->  ((next_result) + (next_result_2))
#pragma once

#include "text/draft.h"
#include "text/varying_macros.h"
#include "text/writer.h"

namespace yieldc {

struct Rendered {
    Draft draft;
    std::optional<Index> editedInclude, clangOnly; // as in Writer::Result
};

// Tells `invocations` which of them stayed.
Rendered render(const Source &source, Writer::Mode mode, const std::vector<Writer::Piece> &pieces,
                const Writer::Substitutions &substitutions, InvocationRecord &invocations);

// The longest substitution that starts where `room` does and ends within it, or null.
const Substitution *longestAt(const Writer::Substitutions::ByRange &all, Range room);

} // namespace yieldc
