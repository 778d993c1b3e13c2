// Turns what the splitter has decided into C++. It decides nothing but where slots and resume
// points lie. With SUSPEND for what Step::suspend gives:
//
//     build yc_value {text}      YC_BUILD(yc_value){text};
//     yield *yc_value            yc_ctx.offer(*yc_value); SUSPEND
//     wait until done            while (!(done)) { SUSPEND }
//     wait for input             while (yc_ctx.starved()) { SUSPEND }
//
// <yieldc/cxx/calls.hpp> shows what a call becomes.
#pragma once

#include "cxx/rewrite/step.h"

namespace yieldc::cxx {

// Each is called once for a list. The declarations must come first in the output.
Code printDeclarations(Step &step, const ActionList &list);
Code printActions(Step &step, const ActionList &list);

// If the list does nothing but build one slot, how.
std::optional<action::Build> soleBuild(const Step &step, const ActionList &list);

} // namespace yieldc::cxx
