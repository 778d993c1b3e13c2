// Who calls whom?
#pragma once

#include "model/summary.h"

#include <functional>

namespace yieldc {

class CallGraph {
public:
    using CallFilter = std::function<bool(const CallSummary &)>;
    using CoroutineTest = std::function<bool(Index)>;

    explicit CallGraph(const FileSummary &file);
    // Of only those calls that `counts` accepts.
    CallGraph(const FileSummary &file, const CallFilter &counts);

    [[nodiscard]] const std::vector<Index> &callees(Index caller) const { return callees_[caller]; }
    [[nodiscard]] const std::vector<Index> &callers(Index callee) const { return callers_[callee]; }

    // For each coroutine, the nearest one that passes `test` among itself and all that it may come
    // to call; or none.
    [[nodiscard]] std::vector<Index> nearestBelow(const CoroutineTest &test) const;
    // The same among itself and all that may come to call it.
    [[nodiscard]] std::vector<Index> nearestAbove(const CoroutineTest &test) const;

    // Whether it may come to call itself.
    [[nodiscard]] bool recurses(Index coroutine) const;
    // For each coroutine, the one through which calls from outside come into its recursion, if that
    // is only one; or else itself.
    [[nodiscard]] std::vector<Index> headsOfCycles() const;

private:
    std::vector<std::vector<Index>> callees_, callers_;
};

} // namespace yieldc
