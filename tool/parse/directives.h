// The #if and #define lines of the files that were read, in every branch. Clang itself forgets the
// branches that it skips.
#pragma once

#include "parse/preprocessor_log.h"

#include <llvm/ADT/StringMap.h>

#include <deque>
#include <map>

namespace yieldc {

using Words = std::vector<llvm::StringRef>;

// One #if or #elif. It has a say in its own branch and in the later ones.
struct IfCondition {
    std::string text; // `#ifdef X` is `defined(X)`
    Words words;
    clang::SourceLocation location;
    std::optional<bool> held;           // nothing if it was never evaluated
    llvm::StringRef guardedName;        // the X of `#ifndef X`, if `#define X` follows
    bool isIncludeGuard = false;        // and that gives X no meaning of its own
    bool choosesInclude = false;        // some branch of its #if has an #include
    Index begin = 0;                    // these three are offsets
    Index branchEnd = none;             // the next #elif, #else or #endif
    Index end = none;                   // the #endif
    const IfCondition *outer = nullptr; // of the branch before it, or else of the one around it
};

// One #define or #undef.
struct MacroVariant {
    llvm::StringRef name;
    llvm::StringRef text; // all that follows the name
    Words parameters;     // `...` is __VA_ARGS__
    Words words;          // of the replacement
    clang::SourceLocation location;
    bool hasParameters = false;
    bool isUndef = false;
    bool isSkipped = false;
    bool isSystem = false;
};

// Reads a file when it is first asked about.
class Directives {
public:
    Directives(clang::Preprocessor &preprocessor, const PreprocessorLog &log);

    [[nodiscard]] clang::Preprocessor &preprocessor() const { return preprocessor_; }

    // The definition in force at a place, or null.
    [[nodiscard]] const clang::MacroInfo *macroAt(llvm::StringRef name,
                                                  clang::SourceLocation place) const;
    // Null for no macro, and for one such as __LINE__.
    const MacroVariant *variantOf(const clang::MacroInfo *macro);
    // Those in the user's files, and in the file that holds `neighbour`.
    std::vector<const MacroVariant *> variantsOf(llvm::StringRef name,
                                                 const MacroVariant *neighbour);
    [[nodiscard]] bool usersFilesDefine(llvm::StringRef name) const {
        return usersVariants_.contains(name);
    }

    // From the innermost out, and for a user's file on through the #include that brought it.
    std::vector<const IfCondition *> conditionsAround(clang::SourceLocation place);
    std::vector<const IfCondition *> conditionsInside(clang::SourceRange range);
    // The condition that made the preprocessor skip a place.
    const IfCondition *conditionAgainst(clang::SourceLocation place);

    // The words that are written in a range, in every branch.
    [[nodiscard]] Words wordsIn(clang::SourceRange range) const;

private:
    struct OfFile {
        std::deque<IfCondition> conditions; // both in the file's order
        std::deque<MacroVariant> variants;
    };
    class Reader;

    const OfFile &read(clang::FileID file);

    clang::Preprocessor &preprocessor_;
    const clang::SourceManager &sources_;
    const PreprocessorLog &log_;
    std::map<clang::FileID, OfFile> files_;
    llvm::StringMap<std::vector<const MacroVariant *>> usersVariants_;
};

} // namespace yieldc
