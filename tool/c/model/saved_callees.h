// Which other frames a save holds along with one.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Adds those that the arms call, also in the races among them.
inline void addCalleesOfRace(const Plan &plan, Index race, std::vector<Index> &callees) {
    for (const Index id : plan.races[race].arms) {
        if (plan.arms[id].callee != none)
            callees.push_back(plan.arms[id].callee);
        if (plan.arms[id].inner != none)
            addCalleesOfRace(plan, plan.arms[id].inner, callees);
    }
}

// The coroutines whose frames are saved along with a place: its callees', and those in variables.
inline std::vector<Index> calleesAt(const Program &program, const Plan &plan,
                                    const SavedPlace &place) {
    std::vector<Index> callees;
    if (place.suspension != none) {
        const Suspension &suspension = plan.suspensions[place.suspension];
        if (suspension.callee != none)
            callees.push_back(suspension.callee);
        if (suspension.race != none)
            addCalleesOfRace(plan, suspension.race, callees);
    }
    for (const SavedVariable &variable : place.variables)
        if (const Index owner = program.saving.shapes[variable.shape].coroutine; owner != none)
            callees.push_back(owner);
    return callees;
}

} // namespace yieldc
