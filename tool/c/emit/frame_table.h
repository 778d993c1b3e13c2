// Writes one coroutine's table for yc_save: its variables, its places, and what each waits for.
#pragma once

#include "c/emit/part_tables.h"
#include "c/emit/subject.h"

namespace yieldc {

std::string tableOf(const Coroutine &coroutine); // its name

// Adds it to the lines of `parts`.
void writeFrameTable(const Subject &subject, PartTables &parts, Names &names);

} // namespace yieldc
