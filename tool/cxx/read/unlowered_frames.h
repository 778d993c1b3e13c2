// Finds, in yieldc's own output, a frame whose coroutine has no definition there:
//
//     template <class T> void drive() { yc_frame(T::run) frame; }   // T::run is in another file
//
// Such a frame looks like one in a file that was never lowered, and the compiler would only say to
// run yieldc.
#pragma once

#include <clang/Sema/Sema.h>

namespace yieldc::cxx {

// To be given each class as it is instantiated. It reports through Clang's diagnostics.
void refuseUnloweredFrame(clang::Sema &sema, const clang::TagDecl *instance);

} // namespace yieldc::cxx
