// In what order can a lowered body access its variables and suspend?
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Also marks the suspensions that can be reached.
Flow buildFlow(const Body &body, std::vector<Suspension> &suspensions);

} // namespace yieldc
