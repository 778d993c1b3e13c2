// What must move out of a body, so that its frame and its cleanups can be written at file scope?
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"

namespace yieldc {

// Adds what its declarations need in their turn.
void addIndirectNeeds(const Body &body, Needs &needs);

// What must stand before its frame, on that engine.
Needs frameNeedsOf(const Coroutine &coroutine, const Plan &plan, Engine engine);

// Sets the plan's needs, and reports what can't be written. Needs the engine and its storage.
void findNeeds(const Coroutine &coroutine, Plan &plan, Diagnostics &diagnostics);

} // namespace yieldc
