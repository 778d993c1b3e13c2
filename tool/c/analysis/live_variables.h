// Which variables a save holds at each suspension.
//
// Storage asks much the same, but may keep more than it must, and does so by the goal and by how
// long its search takes. A save must depend only on the code. It holds a variable that
//   - has been given a value that may yet be read, also by a cleanup that is pending or to come; or
//   - may be reached through an address that was taken earlier.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

inline bool hasUsersName(const Variable &variable) {
    return variable.origin == Variable::Origin::Parameter ||
           variable.origin == Variable::Origin::Local;
}

struct LiveVariable {
    Index id = none;
    bool isOnlyExposed = false; // nothing names it any more
    bool mayBeSkipped = false;  // control can get here without passing where it is made
    Index position = 0;         // among those of its name that are in scope, outermost first
    Index namesakes = 1;        // how many those are
};

// For each suspension, in the order of their declarations. `names` has one for each variable.
std::vector<std::vector<LiveVariable>> findLiveVariables(const Body &body, const Plan &plan,
                                                         const std::vector<std::string> &names);

} // namespace yieldc
