// Where does each variable live, and what does each suspension save and restore?
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// For the stackless engine. Needs `plan.flow`.
void chooseStorage(const Body &body, Plan &plan);

// On a fiber every variable stays where it is, unless a cleanup must reach it.
void keepOnStack(const Body &body, Plan &plan);

} // namespace yieldc
