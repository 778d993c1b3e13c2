// Finds where coroutines are named other than in a call, and checks calls and suspensions.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

struct CoroutineUse {
    enum class Kind : std::uint8_t {
        Frame,   // a driver form that needs the whole frame
        New,     // yc_new
        Address, // so that ordinary code may call it
    };

    Kind kind = Kind::Address;
    Routine *routine = nullptr;
    Routine *user = nullptr;                       // null outside functions
    const clang::FunctionDecl *function = nullptr; // the instantiation, if it is known
    clang::SourceLocation location;
    Range name;             // empty for a lambda
    Range secondName{};     // a driver form has it twice
    Index member = none;    // in a driver form: `init`, `clone` and so on
    bool isPointee = false; // as in `yc_frame(f) *`, which needs no size
    // A member of a class, where the size is not yet known; see <yieldc/cxx/held_apart.hpp>.
    bool isHeldApart = false;
    bool isUnwrittenCall = false; // of an Address; see cxx/ast/unwritten_calls.h
};

std::vector<CoroutineUse> findUses(File &file);

} // namespace yieldc::cxx
