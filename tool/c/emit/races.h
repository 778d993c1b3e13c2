// Writes the parts of a race that depend on where the frames of its arms lie.
#pragma once

#include "c/emit/body_writer.h"

namespace yieldc {

// An OpenRace, StartArm, StepArm, EndArm or CancelArms.
void writeRacePart(Writer &out, const Subject &subject, BodyWriter &body, const Node &node);

// The statements of the race's cleanup.
std::string cancellingArms(const Subject &subject, const Race &race);

// The expression for the status with which a suspension that calls nothing waits.
std::string reportOf(const Subject &subject, const Suspension &suspension);

// What an arm uses of its callee; nothing if it has none.
std::vector<Symbol> symbolsOf(const Arm &arm);

// For --explain: what a field is for, if a race keeps it; or else empty.
std::string purposeInRace(const Program &program, const Plan &plan, const Field &field);

// For the gdb script: an item for each arm that a suspended race may be running.
std::string debugItems(const Subject &subject, const Race &race);

} // namespace yieldc
