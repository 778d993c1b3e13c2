// The file's tokens, with the edits that have been made so far.
#pragma once

#include "cxx/model/code.h"
#include "parse/source_map.h"

#include <map>

namespace yieldc::cxx {

struct TokenEdit {
    Range range;
    Code code;
};

class EditedText {
public:
    EditedText(const SourceMap &map, const Source &source, const clang::SourceManager &sources)
        : map_(map), source_(source), sources_(sources) {}

    [[nodiscard]] Index token(clang::SourceLocation location) const; // or none
    [[nodiscard]] Range range(clang::SourceRange range) const;       // or an empty one
    // An expression's own tokens, or a statement's with its semicolon.
    [[nodiscard]] Range range(const clang::Expr *expression) const;
    [[nodiscard]] Range statementRange(const clang::Stmt *statement) const;

    [[nodiscard]] bool is(Index token, std::string_view text) const { return map_.is(token, text); }
    [[nodiscard]] Index skipBrackets(Index open) const { return map_.skipBrackets(open); }
    [[nodiscard]] Index declarationStart(Index token) const { return map_.declarationStart(token); }
    [[nodiscard]] std::string joined(Range range) const;

    [[nodiscard]] Code code(Range range) const;
    [[nodiscard]] Code code(const clang::Expr *expression) const { return code(range(expression)); }
    // With further edits, which lie inside the range and don't overlap.
    [[nodiscard]] Code spliced(Range range, std::vector<TokenEdit> edits) const;

    // Replaces the tokens, and the earlier edits among them.
    void replace(Range range, Code code);
    void insertBefore(Index token, Code code) { insertions_[token] += std::move(code); }
    void insertFirst(Index token, Code code) {
        insertions_[token] = std::move(code) + insertions_[token];
    }
    // Only after a file-scope or member declaration, once nothing more will replace it.
    void insertAfter(Index token, Code code);
    [[nodiscard]] bool isEdited() const { return !edits_.empty() || !insertions_.empty(); }

private:
    [[nodiscard]] Code withInsertions(Range range) const;

    const SourceMap &map_;
    const Source &source_;
    const clang::SourceManager &sources_;
    std::map<Index, TokenEdit> edits_; // by first token
    std::map<Index, Code> insertions_;
};

inline Range inside(Range brackets) {
    return {brackets.begin + 1, brackets.end - 1};
}

} // namespace yieldc::cxx
