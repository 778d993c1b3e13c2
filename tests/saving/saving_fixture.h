// Builds the programs that the tests of saving run.
#pragma once

#include "support/sandbox.h"

namespace yieldc::test {

inline const std::string strictC =
    " -std=c11 -pedantic -Wall -Wextra -Werror"
    " -I$SOURCE/runtime/include -I$SOURCE/tests/saving/programs -I. ";
inline const std::string runtimeLibrary = " $BUILD/runtime/libyieldc.a ";
// For another target, or to have sanitizers watch it too.
inline const std::string runtimeSources =
    " $SOURCE/runtime/src/{archive,frames}/*.c $SOURCE/runtime/src/platform/heap.c ";
inline const std::string specimenSources =
    " {specimens,elsewhere,prototype_only}.yc.c $SOURCE/tests/saving/programs/harness.c ";
inline const std::string specimenMain = " $SOURCE/tests/saving/programs/main.c ";
inline const std::string keptSaves = " $SOURCE/tests/saving/data/version1.txt ";

class Saving : public Sandbox {
protected:
    // `options` end with any compiler flags.
    void lowerSpecimens(const std::string &options = "--") {
        sh("for name in elsewhere prototype_only specimens; do"
           "  yieldc $SOURCE/tests/saving/programs/$name.c -o $name.yc.c --header=$name.yc.h " +
           options + " -I.; done");
    }

    // The program must write the kept saves byte for byte, and go on from each of them.
    void expectKeptSaves(const std::string &program) {
        sh(program + " print >printed; diff" + keptSaves + "printed >&2");
        EXPECT_EQ(sh(program + " continue <" + keptSaves),
                  "continued " + sh("wc -l <" + keptSaves));
    }

    void build(const std::string &name, const std::string &options = "") {
        sh("yieldc " + name + ".c -o " + name + ".yc.c " + options + " && gcc -O1" + strictC +
           name + ".yc.c" + runtimeLibrary + "-o " + name);
    }
};

} // namespace yieldc::test
