// Which functions may pause, and which of those get twins? The first question goes up from each
// suspension to its callers, and the second down from each coroutine.
#pragma once

#include "plan/program_graph.h"

#include <functional>

namespace yieldc {

struct Pausing {
    enum class Need : std::uint8_t {
        None,
        Optional, // on each way to a suspension, something asks yc_can_suspend()
        Firm,
    };

    struct OfFunction {
        Need need = Need::None;
        ProgramGraph::Reach reach;
        Index cause = none;   // the next function on a way to a suspension
        Index caller = none;  // the one before it on a way from a coroutine
        Index cleanup = none; // an ordinary function on such a way on, with a cleanup attribute
        bool isTwin = false;
        bool handsOutCallback = false;
        bool isCertain = false; // each call suspends
    };

    Pausing(const ProgramGraph &graph, Search search);

    // Whether its calls are made so that they can pause. On a stack, a twin makes ordinary ones.
    [[nodiscard]] bool makesResumableCalls(Index function) const;
    [[nodiscard]] bool isResumable(Index function) const;
    // The calls from a coroutine, through the twin, to a suspension.
    [[nodiscard]] std::string pathThrough(Index twin) const;
    [[nodiscard]] std::string pathOn(Index function) const; // the second half of that

    const ProgramGraph &graph;
    std::vector<OfFunction> functions;
    std::vector<std::vector<Index>> targets; // for each site

private:
    void spreadNeeds(Search search);
    void findTwins();
    void findCleanups();
    void findCertain();
};

enum class Direction : std::uint8_t { Forwards, Backwards };

// "a -> b -> c". `next` gives the function after one, or none. A long path loses its middle.
std::string pathFrom(const ProgramGraph &graph, Index first,
                     const std::function<Index(Index)> &next, Direction direction);

} // namespace yieldc
