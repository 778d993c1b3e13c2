// How a macro came by its definition, and what else it might have been.
//
//     #ifdef TRACE                           a condition: other flags change its outcome
//     #define LOG(...) printf(__VA_ARGS__)   a rival: it was skipped
//     #else
//     #define LOG(...) ((void)0)             taken
//     #endif
//
// A condition on the compiler, such as `__GNUC__ >= 5`, is different: yieldc always reads as Clang,
// and the output must compile with GCC too. So the output can't insist on its outcome.
#pragma once

#include "parse/directives.h"

#include <set>

namespace yieldc {

struct MacroChoice {
    struct Rival {
        const MacroVariant *variant = nullptr;
        bool isByCompiler = false; // another compiler may take it with the same flags
    };

    llvm::StringRef name;
    const MacroVariant *taken = nullptr; // null if the name is no macro
    std::vector<Rival> rivals;
    std::vector<const IfCondition *> conditions; // those that the output can test again
    // It may have definitions that are out of sight: -D gave it, `#ifndef` lets -D give it, or an
    // #if chose its header.
    bool isOpen = false;
    bool isInUsersHeader = false;
    bool mayDifferInGcc = false; // `#if __GNUC__ >= 3` is on the compiler, and yet GCC agrees

    [[nodiscard]] bool variesByFlags() const { return isOpen || !conditions.empty(); }
    [[nodiscard]] bool hasRivalByCompiler() const {
        return llvm::any_of(rivals, [](const Rival &rival) { return rival.isByCompiler; });
    }
};

class MacroChoices {
public:
    MacroChoices(clang::Preprocessor &preprocessor, const PreprocessorLog &log)
        : directives(preprocessor, log), sources_(preprocessor.getSourceManager()) {}

    // For a use at `place`. Conditions around that place are no choice, since it goes with them.
    MacroChoice choiceOf(llvm::StringRef name, const clang::MacroInfo *macro,
                         clang::SourceLocation place);
    // Those of `conditions` that other flags may change, and that mean the same at `place`.
    std::vector<const IfCondition *> testableAt(std::vector<const IfCondition *> conditions,
                                                clang::SourceLocation place);
    bool dependsOnCompiler(llvm::StringRef name);
    // Whether GCC may give it another outcome than Clang did, with the same flags.
    bool mayDifferInGcc(const IfCondition &condition);
    // `words`, and the words of the macros that they name at `place`, and so on.
    std::set<llvm::StringRef> reachedFrom(const Words &words, clang::SourceLocation place);

    // A macro that gave one of these tokens and depends on the compiler, or nothing.
    std::string varyingIn(const Source &source, Range range);
    // Whether another compiler or other flags may give a constant condition another value.
    bool mayChangeConstant(const Source &source, Range condition);

    Directives directives;

private:
    struct Search {
        std::set<llvm::StringRef> visited;
        bool followsSystemConditions = false;
    };
    enum class Decider : std::uint8_t { Nothing, Flags, Compiler };

    Decider deciderOf(const IfCondition &condition, clang::SourceLocation place);
    bool keepsMeaningAt(const IfCondition &condition, clang::SourceLocation place);
    void addRivals(MacroChoice &choice, Decider ofTaken, clang::SourceLocation place);
    bool reachesCompiler(llvm::StringRef name, Search &search);
    bool reachesCompiler(const IfCondition &condition, Search &search);
    // The name and place of each macro whose own text gave a token, from the innermost out.
    [[nodiscard]] std::vector<std::pair<llvm::StringRef, clang::SourceLocation>>
    makersOf(const Token &token) const;

    const clang::SourceManager &sources_;
    llvm::StringMap<bool> namesOnCompiler_;
    llvm::DenseMap<const IfCondition *, bool> conditionsOnCompiler_;
};

// Whether the name belongs to the compiler or its library, as `__x` and `_X` do.
bool isReservedName(llvm::StringRef name);
bool isYieldcName(llvm::StringRef name);

} // namespace yieldc
