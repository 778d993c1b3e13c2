// Writes the header that gives other files the frames of this file's external coroutines.
#pragma once

#include "c/emit/subject.h"
#include "model/diagnostic.h"

namespace yieldc {

struct Header {
    std::string text;
    bool repeatsIncludes = false;
    bool spellsConstants = false; // those of the source's enums, as numbers
    std::vector<Index> offered;
};

// `altered` are the coroutines whose types the repeated #includes, on their own, get wrong.
Header emitHeader(const Program &program, const Plans &plans, const std::vector<Index> &frameOrder,
                  const std::set<Index> &altered, HeaderPolicy policy, Symbols &symbols,
                  Diagnostics &diagnostics);

// Macros that tell yieldc what it can't see when it lowers a file that includes this one.
void writeTraits(Writer &out, const Subject &subject);
// The struct that its start function gives, if any. A header may have defined it already.
void writeOutcome(Writer &out, const Subject &subject);
// Any header may have defined it already. `token` gives its line, or is none.
void writeNew(Writer &out, const Subject &subject, Index token);

} // namespace yieldc
