// A call of setjmp that a stackless coroutine can keep. <yieldc/detail/jumps.h> has the idea.
#pragma once

#include "model/source.h"

namespace yieldc {

// A place where a local pointer is given to ordinary code that might free what it points at.
struct Handover {
    Index variable = 0;
    Index token = 0;
    std::string callee;
};

struct JumpTarget {
    Index token = 0;
    std::string function;     // such as _setjmp, which the macro stands for
    bool takesMask = false;   // as a second argument
    bool maySaveMask = false; // that argument is not 0
    Index bufferType = none;
    std::vector<Index> sources;      // the variables whose values say where its buffer is
    bool mayVary = false;            // something else has a say too
    std::vector<Handover> handovers; // of the pointers by which it reaches its buffer

    // Made by lowering: variables for the frame, and the place where the body waits for the call.
    Index target = none, copy = none, mask = none;
    Index suspension = none;

    [[nodiscard]] bool isIndirect() const { return mayVary || !sources.empty(); }
};

} // namespace yieldc
