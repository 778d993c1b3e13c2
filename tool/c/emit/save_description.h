// Describes, as JSON, every save that a file's coroutines can write:
//
//     {"version": 1, "types": {"type struct hero": {"members": {"health": "int32"}}},
//      "coroutines": {"quest": {"places": [{"at": "checkpoint gate", "line": 12, "calls": ["talk"],
//          "cleanups": [], "variables": {"hero": "type struct hero"}}, ...]}}}
//
// A later version is held against it by the loader's own rules, but for any values at all.
#pragma once

#include "c/model/plan.h"

#include <llvm/Support/JSON.h>

namespace yieldc {

inline constexpr int saveDescriptionVersion = 1;

llvm::json::Object describeSavesOf(const Program &program, const Plans &plans);

} // namespace yieldc
