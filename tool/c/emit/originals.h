// Writes what keeps ordinary code working beside the coroutines and the twins.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

// The ordinary function that a twin is made from. The twin's own copies may follow.
void writeOriginal(Writer &out, const Subject &twin);

// A function with a coroutine's own name and type, which calls its Await.
std::string plainFunctionOf(const Subject &subject);

// The constant that a call through a pointer compares with, to tell whether this is its target.
std::string addressPrototypeOf(const Subject &target);
std::string addressDefinitionOf(const Subject &target);

// Replaces each yc_can_suspend() that the runtime's macro would get wrong.
void answerDriverQueries(Writer &out, const Subject &subject);

// The statements of Await, for a coroutine that ordinary code may call.
std::string plainRunOf(const Subject &subject, const std::string &frame,
                       const std::string &release);
// How such a coroutine begins if it is stackful: without a fiber, it starts one.
std::string fiberCheckOf(const Subject &subject);

// Statements that tell the twins below a driven coroutine what it yields and receives, or nothing.
std::string describeDriver(const Subject &subject, const std::string &io);

} // namespace yieldc
