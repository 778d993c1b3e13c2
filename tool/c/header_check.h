// A generated header repeats #includes without the lines above them, which may matter to them.
#pragma once

#include "c/emit/symbols.h"
#include "c/read/measure.h"

namespace yieldc {

// The shared coroutines whose frames or values differ between the lowered file and its header.
std::set<Index> findAltered(const Measurements &source, const Measurements &header,
                            const std::vector<Index> &defined, Symbols &symbols);

} // namespace yieldc
