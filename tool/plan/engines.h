// Which coroutines run on a stack? Those that ask for one, those with an obstacle in their own
// bodies, and those that a callback needs there.
//
// A callback is a coroutine that ordinary code calls through a pointer:
//
//     YC_GENERATOR(int) void visit(int x) { yc_yield(x); }
//     YC_GENERATOR(int) void middle(void (*f)(int)) { yc_defer(unlock()); for_each(f); }
//     YC_GENERATOR(int) void top(void) { middle(visit); }
//
// Only a stack can pause `for_each`, so `top`, which hands `visit` out, gets one. When `visit`
// yields, that whole stack pauses, and `middle` is *interrupted*: it waits at a place that is no
// suspension of its own, so its state doesn't say what a cancellation must undo. That is harmless
// unless it has something to undo, as here. Then it runs on the stack too.
#pragma once

#include "model/decisions.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc {

// Every stack is a shared one for now; see stacks.h.
void chooseEngines(const FileSummary &file, EnginePolicy policy,
                   const std::string &targetWithoutFibers, FilePlan &plan,
                   Diagnostics &diagnostics);

} // namespace yieldc
