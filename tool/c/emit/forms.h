// The small functions around a step: what the driver forms call, and what other coroutines do.
#pragma once

#include "c/emit/signatures.h"

namespace yieldc {

// Whether the frame's struct is defined at the place of some generated code.
enum class FrameType : std::uint8_t { Complete, Incomplete };

// Of a symbol that is defined before the step, after it, or where it is used.
std::string definitionOf(const Subject &subject, Symbol symbol, FrameType frameType);
// A form that calls no generated function, for the header. It names the exported one, so
// that a stale header still fails to link.
std::string sharedDefinitionOf(const Subject &subject, Symbol symbol);

// What a start function gives: its struct, a variable for it, and a return with another status.
std::string outcomeDefinition(const Subject &subject);
std::string declareOutcome(const Subject &subject, const std::string &name);
std::string stopping(const Subject &subject, const std::string &outcome, const std::string &status);

std::string describeValues(const std::optional<Type> &type); // "name, size, alignment"
std::string resultExtent(const Subject &subject);            // "offset, size"

} // namespace yieldc
