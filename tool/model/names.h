// Makes names for generated code that can't clash with the user's.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace yieldc {

using NameSet = std::unordered_set<std::string>;

class Names {
public:
    // `outer` must outlive this.
    explicit Names(const NameSet &outer, NameSet own = {}) : outer_(&outer), own_(std::move(own)) {}

    // `wish` if it is free, or else with a number. Either is taken from then on.
    std::string fresh(const std::string &wish) {
        std::string name = wish;
        unsigned &repeats = repeats_[wish];
        while (outer_->contains(name) || !own_.insert(name).second)
            name = wish + "_" + std::to_string(++repeats + 1);
        return name;
    }

    [[nodiscard]] const NameSet &made() const { return own_; }

private:
    const NameSet *outer_;
    NameSet own_;
    std::unordered_map<std::string, unsigned> repeats_;
};

} // namespace yieldc
