// Writes what the output assumes of the preprocessor, as checks before a coroutine:
//
//     #if defined(TRACE)                 a condition has the outcome that it had
//     #if (CHUNK) != (16)                a number has the value that it had
//     YC_REQUIRE(..., YC_SAME_TEXT(...))  a macro from -D has the text that it had
#pragma once

#include "parse/macro_choices.h"

namespace yieldc {

class MacroChecks {
public:
    // The checks stand before the token `first`, which starts a declaration at file scope.
    MacroChecks(MacroChoices &choices, Source &source, Index first, std::string owner);

    [[nodiscard]] clang::SourceLocation place() const { return place_; }

    // In each of these, `ifRewritten` is a unit that makes the check needless by staying as it is.
    void requireSameMacro(const MacroChoice &choice, Index ifRewritten = none);
    // The same, but an int may have any value.
    void requireSameType(const MacroChoice &choice);
    // Any of the definitions that are in sight will do.
    void requireKnownMacro(const MacroChoice &choice);
    // `subject` is what they decide.
    void requireSameOutcomes(const std::vector<const IfCondition *> &conditions,
                             llvm::StringRef subject, Index ifRewritten = none);

private:
    [[nodiscard]] bool isInForce(const MacroChoice &choice) const;
    [[nodiscard]] std::string integerOf(const MacroVariant &variant, unsigned depth = 0) const;
    [[nodiscard]] bool canCompare(const MacroVariant &variant) const;
    void addComparison(const std::vector<const MacroVariant *> &accepted, Index ifRewritten);
    void addErrorIf(const std::string &condition, llvm::StringRef subject, Index ifRewritten);

    MacroChoices &choices_;
    Source &source_;
    Index unit_;
    std::string owner_; // makes its tags unique
    clang::SourceLocation place_;
};

} // namespace yieldc
