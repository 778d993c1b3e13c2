// In what order can a lowered body access its variables and suspend?
#pragma once

#include "model/plan.h"

namespace yieldc {

Flow buildFlow(const Body &body, const std::vector<Suspension> &suspensions);

} // namespace yieldc
