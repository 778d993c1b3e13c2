// How to write a type outside the scope that it was used in.
#pragma once

#include "model/source.h"

#include <set>
#include <variant>

namespace yieldc {

// What must stand before some text for it to be valid at file scope.
struct Needs {
    std::set<Index> declarations;      // of Body::declarations, to be hoisted
    std::vector<Substitution> edits;   // stand-ins for locals that it names in sizeof or typeof
    std::vector<Substitution> values;  // of constants that a header could not name
    std::set<std::string> forwardTags; // such as "struct node"
    std::set<Index> frames;            // coroutines named in yc_frame
    std::set<Index> includes;          // of Program::includes
    Index readyOffset = 0;             // the text is valid from this offset in the file
    std::string privateName;           // something that only the input file itself declares
    std::string varyingMacro;          // which a header would give its value under Clang
    std::string obstacle;              // why it can't be written at file scope at all

    void add(const Needs &other);
};

using Fragment = std::variant<std::string, Range>;

// A declaration is `before`, the name, and `after`.
struct Type {
    std::vector<Fragment> alignment; // specifiers that a variable may have and a cast may not
    std::vector<Fragment> before;
    std::vector<Fragment> after;
    Needs needs;
    std::uint64_t bytes = 0; // a guide for layout; never written into the output
    std::uint64_t align = 1;
    bool fitsRegister = false; // a scalar that may be copied out and back unobserved
    bool assignable = true;    // false for arrays, and for const that the spelling keeps
    bool isArray = false;
    bool isConst = false;
    bool isRestrict = false;
    bool hasFlexibleArray = false;
    std::string canonicalName;
    const void *parsed = nullptr; // Clang's own, by which SavingFacts has its shape
};

// Declares `name` with a type that holds no Range.
std::string declare(const Type &type, const std::string &name);

} // namespace yieldc
