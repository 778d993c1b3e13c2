// Writes types, and assignments that work for any of them.
#pragma once

#include "c/model/type.h"
#include "text/writer.h"

#include <functional>

namespace yieldc {

// `declarator` is a name, or empty, or something like "[1]".
void writeType(Writer &out, const Type &type, const std::string &declarator);
// With its alignment, and without a semicolon.
void writeVariable(Writer &out, const Type &type, const std::string &name);

enum class ValueForm : std::uint8_t { Expression, Braced };

// An expression that stores the value in `target`, even if that is an array or partly const.
void writeAssignment(Writer &out, const std::string &target, const Type &type,
                     const std::function<void()> &writeValue,
                     ValueForm form = ValueForm::Expression);
// The same for an object, as a statement.
std::string copying(const std::string &target, const Type &type, const std::string &source);
std::string writableAddress(const std::string &target, const Type &type);
// What must stand before the address that a copy reads from. No parameter can take a `restrict`.
std::string castOfSource(const Type &type);

// Declares a pointer to a type that holds no Range.
std::string declarePointer(const Type &type, const std::string &name);

} // namespace yieldc
