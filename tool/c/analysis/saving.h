// Chooses the coroutines that get tables for yc_save, and reports those that can't be saved.
//
// They are the ones that a yc_save or a yc_load names; in a file that takes part in saving, those
// that other files can call; and all that any of these may wait for. No other pays anything.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Fills in Plan::saved, before the frames are laid out.
void planSaving(const Program &program, Plans &plans, Diagnostics &diagnostics);

} // namespace yieldc
