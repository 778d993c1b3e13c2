// May a body, or a loop in it, be written more than once, and what must the copies then share?
#pragma once

#include "c/model/program.h"

namespace yieldc {

// Why the body can't stand in two functions, or nothing.
std::string whyNotRepeatable(const Source &source, const Body &body);

// Whether a loop of a repeatable body can stand twice in one function, with its first clause moved
// before both copies.
bool isRepeatableLoop(const Source &source, const Body &body, const Node &loop);

// What moves to file scope for that.
Needs sharedByCopies(const Body &body);

} // namespace yieldc
