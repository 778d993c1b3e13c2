// A function that returns yc::generator<T> is lazy because it suspends. One that doesn't is an
// ordinary function, unless an annotation asks for more:
//
//     yc::generator<int> none() { log("opened"); return {}; }                // logs when called
//     YC_COROUTINE yc::generator<int> none() { log("opened"); return {}; }   // logs in begin()
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Whether its annotation makes it a generator's function, as opposed to a coroutine whose result
// is a generator. Its suspensions have been found.
bool isAnnotatedAsLazy(const Catalog &catalog, const Routine &routine);

// Warns of each body that looks like a generator's, and yet runs when it is called.
void checkEagerBodies(File &file);

} // namespace yieldc::cxx
