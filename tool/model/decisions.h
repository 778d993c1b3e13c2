// What the planner decides about a file, for either language to carry out.
#pragma once

#include "model/summary.h"

#include <set>

namespace yieldc {

enum class Engine : std::uint8_t { Stackless, SharedStack, PrivateStack };

struct Decision {
    Engine engine = Engine::Stackless;
    std::string reason;
    // A callback may suspend it in the middle of any ordinary call, so on a stack it must be ready
    // to be cancelled anywhere.
    bool mayBeInterrupted = false;
    bool hasCallbackAtHand = false; // it hands one out, or is called by a coroutine that does

    std::set<Index> allocatedCallees; // the frames of its other callees lie inside its own
    Index frameNeededBy = none;       // the coroutine whose frame is the first to need this one
    bool allocates = false;           // running it may take memory beyond its frame

    std::optional<Obstacle> cloneObstacle; // its own, or that of a coroutine that it calls

    [[nodiscard]] bool stackless() const { return engine == Engine::Stackless; }
};

struct FilePlan {
    std::vector<Decision> decisions; // for each of FileSummary::coroutines
    std::vector<Index> frameOrder;   // the defined ones, each after those that it embeds
};

} // namespace yieldc
