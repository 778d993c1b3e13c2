// What some text that Clang never parsed may do: a skipped definition, or an argument that a macro
// dropped. It goes by the words alone, and errs towards "it may".
#pragma once

#include "parse/directives.h"

#include <set>

namespace yieldc {

struct MacroText {
    // How a word is used, over all the places where it stands.
    struct Usage {
        bool isEvaluated = false; // outside sizeof and typeof
        bool isAddressed = false; // &x
        bool isWhole = false;     // not x[i], so an array decays
        bool isPassed = false;    // f(x), so a reference may bind to it
        bool isInInnerMacro = false;

        void add(const Usage &other);
    };

    std::map<llvm::StringRef, Usage> names;
    Usage parameters;                     // of the outermost macro, all together
    std::set<llvm::StringRef> otherWords; // members, tags and the names that it declares
    // What no plan allows for without seeing it, such as "return", "yc_yield" or "alloca".
    std::set<llvm::StringRef> control;
    bool isSelfContained = true; // it declares nothing, and governs no statement after it
    bool actsAsCall = false;     // it evaluates each argument once, whatever else happens
    bool assigns = false;
    bool mayKeepPointers = false;      // it calls something other than printf and its kin
    bool quotes = false;               // with # or ##
    bool quotesOutsideAssert = false;  // so more than a failure's message would show an edit
    bool quotesAfterExpanding = false; // so a macro in an argument would show as its replacement
};

class MacroTextReader {
public:
    // The macros that the text names count too, with all their definitions.
    MacroTextReader(Directives &directives, clang::SourceLocation place)
        : directives_(directives), place_(place) {}

    const MacroText &of(const MacroVariant &variant);
    // With the arguments of one invocation, which tell `printf x` from the declaration `real x`.
    MacroText of(const MacroVariant &variant, const Words &arguments);
    MacroText ofArguments(const Words &words);

    // Whether it only says how to compile a declaration, as `__attribute__((unused))` does.
    static bool isDecoration(const MacroVariant &variant);

private:
    class Scan;

    Directives &directives_;
    clang::SourceLocation place_;
    std::map<const MacroVariant *, MacroText> known_;
};

// Whether it is one of the functions that logging and assertions mostly call.
bool onlyLooksAtArguments(llvm::StringRef function);
// Whether the word at `index` is a member or a tag.
bool isMemberOrTag(const Words &words, std::size_t index);

} // namespace yieldc
