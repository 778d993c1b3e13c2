// The functions that an earlier attempt at a C++ file failed on. The file is lowered again, and
// each of them takes one step down this list, to where less of it is rewritten:
//
//     stackless     every variable and expression that meets a suspension is rewritten
//     on a stack    only those with an object that cancelling has to destroy
//     as written    none; cancelling throws an exception through it
#pragma once

#include "model/summary.h"

#include <map>
#include <utility>

namespace yieldc {

struct Retreat {
    Obstacle toStack;
    std::optional<Obstacle> toAsWritten;
};

class Retreats {
public:
    // A function is known by the place of its name. Null if it has not retreated.
    [[nodiscard]] const Retreat *of(Location function) const {
        const auto found = taken_.find(function);
        return found != taken_.end() ? &found->second : nullptr;
    }

    void toStack(Location function, const Obstacle &cause) {
        asked_.try_emplace(function, Retreat{cause, std::nullopt});
    }
    void toAsWritten(Location function, const Obstacle &cause) {
        const Retreat *earlier = of(function);
        asked_.try_emplace(function, Retreat{earlier != nullptr ? earlier->toStack : cause, cause});
    }

    // Whether this attempt has asked for any, and so has no use.
    [[nodiscard]] bool arePending() const { return !asked_.empty(); }
    void takePending() {
        for (auto &[function, retreat] : std::exchange(asked_, {}))
            taken_.insert_or_assign(function, std::move(retreat));
    }

private:
    std::map<Location, Retreat> taken_, asked_;
};

} // namespace yieldc
