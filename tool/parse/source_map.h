// Builds the model's tokens from a recording, and translates Clang's locations into them.
#pragma once

#include "parse/preprocessor_log.h"

#include <llvm/ADT/DenseMap.h>

namespace yieldc {

class SourceMap {
public:
    // `bodies` are the coroutines' own. Tokens of an #include count only inside one of them.
    SourceMap(const clang::Preprocessor &preprocessor, const PreprocessorLog &log,
              const std::vector<clang::SourceRange> &bodies, Source &source);

    [[nodiscard]] Index token(clang::SourceLocation location) const; // or none
    [[nodiscard]] Range range(clang::SourceRange range) const;       // or an empty one
    [[nodiscard]] bool is(Index token, std::string_view text) const;

    // The token after the bracket that closes the one at `open`.
    [[nodiscard]] Index skipBrackets(Index open) const;
    // The first token of the declaration that holds `token`, with any attributes that lead it.
    [[nodiscard]] Index declarationStart(Index token) const;
    // Whether a statement may start at the token, going by what precedes it.
    [[nodiscard]] bool startsStatement(Index token) const;

    // Where something first becomes visible in the main file.
    struct Origin {
        Index offset = none;  // none if it is built in
        Index include = none; // the directive that brings it, if any
    };
    [[nodiscard]] Origin origin(clang::SourceLocation location) const;

private:
    [[nodiscard]] Unit unitFor(const clang::Token &token) const;
    void add(const LoggedToken &recorded, const Unit &unit);
    void attachEmptyStatements();
    void describeUnits();
    void hideMarkers();

    [[nodiscard]] Index offset(clang::SourceLocation location) const;
    [[nodiscard]] Index endOffset(clang::SourceLocation lastToken) const;
    [[nodiscard]] const clang::MacroInfo *wrapperAround(clang::SourceLocation location) const;
    [[nodiscard]] bool isQuoted(clang::SourceLocation location) const;

    const clang::Preprocessor &preprocessor_;
    const clang::SourceManager &sources_;
    const PreprocessorLog &log_;
    Source &source_;
    llvm::DenseMap<clang::SourceLocation, Index> tokens_;
};

inline Location toModel(clang::SourceLocation location) {
    return location.getRawEncoding();
}

} // namespace yieldc
