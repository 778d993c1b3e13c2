// How the generated functions are declared.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

// The names of their parameters, none of which is one of the user's macros or types.
struct ParameterNames {
    explicit ParameterNames(const Subject &subject);

    std::string frame, io, out, value, from;
    std::vector<std::string> arguments; // the coroutine's own
};

struct Signature {
    std::optional<Type> result;
    std::vector<std::string> parameters; // declarations
    std::vector<std::string> names;

    [[nodiscard]] std::string declaring(const std::string &name) const;
};

Signature signatureOf(const Subject &subject, Symbol symbol);
// The coroutine's own, with its result and its array parameters as the user wrote them.
Signature declaredSignature(const Subject &subject);
std::string prototypeOf(const Subject &subject, Symbol symbol);
// Stands for a function that no longer exists, where it is named but never evaluated.
std::string stubOf(const Subject &subject);

// What precedes the result type, such as `static`.
std::string linkageOf(const Subject &subject, Symbol symbol);
std::string stepLinkage(const Subject &subject);
// The attribute that a function needs to pass values as the coroutine does, if any.
std::string targetOf(const Subject &subject, Symbol symbol);

std::string joined(const std::vector<std::string> &parts); // with commas

} // namespace yieldc
