// Whether a source can have to do with coroutines, found without parsing it. Most files of a build
// don't, and they should cost no more than their compiler does.
#pragma once

#include "toolchain/build_command.h"

namespace yieldc {

// False if neither the file nor any header that it can reach through the command's own folders
// names a part of yieldc. Every #include is followed, whatever #if it stands in.
bool mayUseYieldc(const BuildCommand &command, const BuildInput &source);

// For a file that Clang can't parse: whether its own text, with the macros expanded by its own
// compiler, holds an annotation or a form.
bool spellsCoroutines(const BuildCommand &command, const BuildInput &source);

// Whether the compiler finds an error in the file as it is written.
bool compilerRejects(const BuildCommand &command, const BuildInput &source);

} // namespace yieldc
