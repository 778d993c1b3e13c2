// Which engine does each coroutine run on, and on which stack?
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

void chooseEngines(File &file, EnginePolicy policy, const std::vector<Use> &uses);

// `instance` is the instantiation that is meant, if that is known.
std::optional<Obstacle> whyNotClonable(File &file, const Routine &routine,
                                       const clang::FunctionDecl *instance);

// The coroutines that it calls or delegates to.
std::vector<Routine *> calleesOf(File &file, const Routine &routine);

} // namespace yieldc::cxx
