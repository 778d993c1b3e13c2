// Cancelling a stack runs the guards that its coroutines have entered. Some things have none:
//
//     static Table table(wait());                        // the lock on its initialisation
//     tree.visit([](int each) { yc_yield(each); });      // the objects inside `visit`
//
// A coroutine that could leave those behind runs as written, so that an exception cancels it. Where
// no exception could pass, it draws a warning.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void checkUnguarded(File &file, const Routine &routine, const Decision &decision);

} // namespace yieldc::cxx
