#include "model/summary.h"

#include "model/diagnostic.h"

namespace yieldc {
namespace {

std::string nameOf(const TakenAddress &address) {
    return "the address of " +
           (address.variable.empty() ? "an unnamed object" : inQuotes(address.variable));
}

} // namespace

Obstacle escapeOf(const TakenAddress &address) {
    return {address.location,
            "lets " + nameOf(address) + " escape on line " + std::to_string(address.line)};
}

Obstacle loanOf(const TakenAddress &address) {
    return {address.location,
            "passes on " + nameOf(address) + " on line " + std::to_string(address.line)};
}

Obstacle selfPointerOf(const TakenAddress &address) {
    return {address.location, "may hold " + nameOf(address) +
                                  " while suspended, and a copy would point into the original; "
                                  "use an index or a value instead"};
}

Obstacle pendingCleanupAt(Location cleanup) {
    return {cleanup, "suspends with a cleanup pending, which both copies would run"};
}

} // namespace yieldc
