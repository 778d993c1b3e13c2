// What the writer must know about macros that may be defined otherwise when the output is compiled.
// parse/macro_uses.h has the idea.
#pragma once

#include "model/index.h"

#include <map>
#include <string>
#include <vector>

namespace yieldc {

// Lines that stop the output from compiling unless a macro is as yieldc saw it.
struct MacroCheck {
    std::string text;
    std::string claim;        // the same for checks that need not both be made
    Index ifRewritten = none; // a unit: the check is needless if that is written as it stands
};

// What is lost if a unit is not written as it stands.
struct MacroWarning {
    Index ifRewritten = 0;
    Location location = 0;
    std::string message;
};

// Something local that an invocation names under one definition or another.
struct NameInMacro {
    Index declaration = 0;      // the token that declares it
    std::vector<Index> offsets; // where the arguments name it
    bool isInMacroText = false; // so editing the arguments does not reach it
    bool canBeMacro = true;     // the word means nothing else there, such as a member
};

struct VaryingInvocation {
    std::map<std::string, NameInMacro> names;
    bool quotesArguments = false;     // under some definition, so an edit would show
    bool quotesOutsideAssert = false; // so it would show in more than a failure's message
};

// The check's message.
inline std::string errorAbout(const std::string &quotedNames) {
    return "#error \"yieldc lowered this file with another " + quotedNames +
           "; lower it again with these macros\"\n";
}

struct MacroNotes {
    std::map<Index, std::vector<MacroCheck>> checks; // by the unit that they stand before
    std::map<Index, VaryingInvocation> invocations;  // by unit
    std::vector<MacroWarning> warnings;
};

} // namespace yieldc
