// Writes the calls of the macros that, under -DYC_DEBUG, catch the misuse of a stackless frame.
// The runtime's detail/checks.h explains them.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

// Whether this file defines a form that checks the coroutine's frame.
bool hasChecks(const Subject &subject);
// What the checks know of the coroutine. It has to precede those forms.
std::string checksOf(const Subject &subject);
// What the form starts with, and a space; or nothing.
std::string checkIn(const Subject &subject, Symbol form);

} // namespace yieldc
