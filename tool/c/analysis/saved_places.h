// What a save holds at each place of one coroutine, and under which names.
//
// It accepts by list. A suspension, a cleanup or a variable that it has no rule for gives its place
// a refusal. The names go into saves, so the way that they are made must never change.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Gives each checkpoint's name to the one suspension that follows it.
void attachCheckpoints(const Program &program, const Body &body, Plan &plan,
                       Diagnostics &diagnostics);

// Also notes in the plan what the frame must do for its saves to be the same everywhere.
SavedFrame findSavedPlaces(const Program &program, Index index, Plan &plan);

} // namespace yieldc
