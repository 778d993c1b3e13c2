// A generated header repeats #includes without the lines above them, which may matter to them.
#pragma once

#include "c/emit/header.h"
#include "c/emit/symbols.h"
#include "c/read/measure.h"

namespace yieldc {

// The shared coroutines whose frames or values differ between the lowered file and its header.
std::set<Index> findAltered(const Measurements &source, const Measurements &header,
                            const std::vector<Index> &defined, Symbols &symbols);

// The source and each file that includes its header define a frame for themselves, with their own
// macros. This makes both texts fail to compile where that gives it another size or alignment,
// or moves a member that both sides touch.
void addLayoutChecks(const Program &program, const Plans &plans, const Measurements &measured,
                     Symbols &symbols, Header &header, std::string &source);

} // namespace yieldc
