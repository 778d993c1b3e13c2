// Arranges fields as structs and unions, so that those never in use together share their bytes.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// A stretch of the body in which a field is needed.
struct FieldUse {
    Interval interval;
    std::uint64_t bytes = 0;
    std::uint64_t align = 1;
    Index field = none; // uses with the same one are calls to the same coroutine
    Index call = none;
};

// Appends members to `parent`; their `field` is that of their use, and their names are left empty.
void overlay(std::vector<FieldUse> uses, Member &parent);

// The same, but each callee has one frame for all its calls, in a union apart from the variables.
void overlayApart(std::vector<FieldUse> uses, Member &parent);

// Orders a struct's members, and works out its size as the target probably will.
void measure(Member &aggregate, std::size_t fixedMembers = 0);

} // namespace yieldc
