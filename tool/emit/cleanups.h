// Writes each cleanup as a function, and the code that runs the pending ones on yc_destroy.
#pragma once

#include "emit/subject.h"

namespace yieldc {

void writeCleanupFunctions(Writer &out, const Subject &subject);

// What cancelling must do in one state.
struct CancelCase {
    unsigned state = 0;
    std::string first; // statements
    Index cleanup = none;
};

// The rest of a function, which has `frame` and has read its state into `state`.
void writeCancelSwitch(Writer &out, const Subject &subject, const std::string &state,
                       const std::vector<CancelCase> &cases);

} // namespace yieldc
