// The commands that do a BuildCommand's work with a lowered text in the place of a source.
//
// Clang can be told to read one file for another. GCC can't, and it looks for `#include "x.h"`
// beside the file that it reads. So it gets a hidden file beside the original, and flags that give
// the object, the debug information and files such as a.gcno the original's name:
//
//     gcc -g -MD -c src/a.c
//
// becomes
//
//     gcc -g -M -MF a.d src/a.c
//     gcc -g -c -o a.o -ffile-prefix-map=src/.yieldc-1f.c=src/a.c src/.yieldc-1f.c
#pragma once

#include "toolchain/build_command.h"
#include "toolchain/compile_command.h"

#include <map>

namespace yieldc {

// A file with the lowered text of a source.
struct StandIn {
    enum class Place : std::uint8_t {
        Remapped, // anywhere, for Clang
        Beside,   // in the source's folder
        Apart,    // alone in a folder, since the source's can't be written to
    };

    std::string path;
    Place place = Place::Beside;
    CompilerKind compiler;
};

// Each of these gives flags for the command's compiler.

// Compiles one input as the command does, without a depfile. For a command that links, that makes
// `object`.
CommandWords compileStep(const BuildCommand &command, const BuildInput &source,
                         const StandIn &standIn, const std::string &object);

// What makes Clang read the stand-in, in any command.
CommandWords remapping(const BuildInput &source, const StandIn &standIn);

// The command for one of its inputs, as written.
CommandWords plainStep(const BuildCommand &command, const BuildInput &input);

// Writes the depfile that the command would write for the original.
CommandWords depfileStep(const BuildCommand &command, const BuildInput &source);

// The command with objects in the place of some inputs, which are given by their position.
CommandWords linkStep(const BuildCommand &command, const std::map<Index, std::string> &objects);

// A stand-in that lies apart needs the source's folder in the search for quoted names, where the
// headers search too. This tells whether the same files are found.
bool findsSameHeadersApart(const BuildCommand &command, const BuildInput &source);

} // namespace yieldc
