// Writes the setjmps of a body, and the step that makes the real calls for a stackless one.
#pragma once

#include "c/emit/body_writer.h"

namespace yieldc {

// The function that holds the body: the step itself, unless that has to call setjmp.
std::string nameOfBody(const Subject &subject);
void writeStepAroundBody(Writer &out, const Subject &subject);

// In a stackless body, what comes before the Suspend's pause, and after it.
void writeHandOver(Writer &out, const Subject &subject, BodyWriter &body, const Node &suspend);
std::string takingJumpValue(const Subject &subject, const Suspension &suspension);
// Statements for before the body's last cleanups, and before those of yc_destroy. Each is empty
// unless the coroutine has a chain of its own.
std::string finishingJumps(const Subject &subject);
std::string unwindingJumps(const Subject &subject, const std::string &state);

// On a stack, the locals that its setjmps use, each with a space before it; and one of those calls.
std::string landingsOf(const Subject &subject);
void writeSetJumpOnStack(Writer &out, const Subject &subject, BodyWriter &body,
                         const Node &suspend);

} // namespace yieldc
