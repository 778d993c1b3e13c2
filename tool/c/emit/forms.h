// The small functions around a step: what the driver forms call, and what other coroutines do.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

struct Signature {
    std::optional<Type> result;
    std::vector<std::string> parameters; // declarations
    std::vector<std::string> names;

    [[nodiscard]] std::string declaring(const std::string &name) const;
};

Signature signatureOf(const Subject &subject, Symbol symbol);
// The coroutine's own, as the user wrote it.
Signature ownSignature(const Subject &subject);
std::string annotationsOf(const Coroutine &coroutine);

std::string prototypeOf(const Subject &subject, Symbol symbol);
// Of any symbol up to Await, apart from Step and Cancel, on one line.
std::string definitionOf(const Subject &subject, Symbol symbol, bool frameIsComplete);
// A form that calls no generated function, for the header. It names the exported one, so
// that a stale header still fails to link.
std::string sharedDefinitionOf(const Subject &subject, Symbol symbol);
// Stands for a function that no longer exists, where it is named but never evaluated.
std::string stubOf(const Subject &subject);

std::string requireFiber(const Coroutine &coroutine);
std::string resultExtent(const Subject &subject); // "offset, size"
// What precedes the result type of a step function.
std::string stepLinkage(const Subject &subject);
// The attribute that a function needs to pass values as the coroutine does, if any.
std::string targetOf(const Subject &subject, Symbol symbol);
std::string joined(const std::vector<std::string> &parts);

} // namespace yieldc
