// Clang's errors that yieldc itself has caused, in code that is right as the user wrote it.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Sema/Sema.h>

namespace yieldc {

// To yieldc an annotation is a GNU attribute, and in a class Clang takes no standard one after it:
//
//     YC_COROUTINE [[nodiscard]] int read();
//
// Clang goes on without the attribute, which does no harm.
bool isAttributeAfterAnnotation(const clang::Diagnostic &error);

// A lowered header's template returns decltype(auto), so it no longer matches a specialisation or
// a virtual function. Gives what to do about such an error, and null for any other.
const char *adviceOnLoweredTemplate(const clang::Diagnostic &error, clang::Sema &sema);

} // namespace yieldc
