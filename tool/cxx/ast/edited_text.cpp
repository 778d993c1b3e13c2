#include "cxx/ast/edited_text.h"

#include "cxx/ast/syntax.h"
#include "model/sorting.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

Code gapBefore(Index token) {
    return {Code::Kind::Gap, token};
}

Code gapInside(Range range, Index token) {
    return range.begin < token && token < range.end ? gapBefore(token) : Code();
}

} // namespace

// The parser splits `>>` in two. The first half is an expansion of the token, and the second lies
// one character into it.
Index EditedText::token(SourceLocation location) const {
    if (location.isInvalid())
        return none;
    if (const Index exact = map_.token(location); exact != none)
        return exact;
    if (const Index whole = map_.token(location.getLocWithOffset(-1)); is(whole, ">>"))
        return whole;
    const Index split = location.isMacroID()
                            ? map_.token(sources_.getImmediateExpansionRange(location).getBegin())
                            : none;
    return is(split, ">>") ? split : none;
}

Range EditedText::range(SourceRange range) const {
    const Index first = token(range.getBegin());
    const Index last = token(range.getEnd());
    return first == none || last == none ? Range{} : Range{first, last + 1};
}

Range EditedText::range(const Expr *expression) const {
    return range(writtenRange(asWritten(expression)));
}

Range EditedText::statementRange(const Stmt *statement) const {
    // A loop's pragma is no token.
    if (const auto *hinted = dyn_cast<AttributedStmt>(statement);
        hinted != nullptr && token(hinted->getBeginLoc()) == none)
        return statementRange(hinted->getSubStmt());
    const Stmt *last = statement;
    while (const Stmt *inner = lastSubstatement(last))
        last = inner;
    const auto *expression = dyn_cast<Expr>(statement);
    Range whole = expression != nullptr ? range(expression) : range(statement->getSourceRange());
    // Clang ends the `using T = int;` of a `for` one token late, and that of an `if` nowhere.
    if (const Index first = token(statement->getBeginLoc());
        isa<DeclStmt>(statement) && first != none && is(first, "using")) {
        Index end = first;
        while (!is(end, ";") && !is(end, ""))
            end = skipBrackets(end);
        return {first, end + 1};
    }
    if (!whole.empty() && !isa<CompoundStmt, DeclStmt, NullStmt, CXXTryStmt>(last) &&
        is(whole.end, ";"))
        ++whole.end;
    return whole;
}

std::string EditedText::joined(Range range) const {
    std::string text;
    for (Index index = range.begin; index < range.end; ++index)
        text += (index == range.begin ? "" : " ") + source_.tokens[index].text;
    return text;
}

Code EditedText::withInsertions(Range range) const {
    Code code;
    for (auto each = insertions_.lower_bound(range.begin);
         each != insertions_.end() && each->first < range.end; ++each) {
        code += Code(Range{range.begin, each->first}) + gapBefore(each->first) + each->second;
        range.begin = each->first;
    }
    return code + Code(range);
}

Code EditedText::code(Range range) const {
    const Range whole = range;
    Code code;
    for (auto each = edits_.lower_bound(range.begin);
         each != edits_.end() && each->second.range.end <= range.end; ++each) {
        code += withInsertions({range.begin, each->first}) + gapInside(whole, each->first);
        if (const auto insertion = insertions_.find(each->first); insertion != insertions_.end())
            code += gapBefore(each->first) + insertion->second;
        range.begin = each->second.range.end;
        code += each->second.code + gapInside(whole, range.begin);
    }
    return code + withInsertions(range);
}

Code EditedText::spliced(Range range, std::vector<TokenEdit> edits) const {
    sortBy(edits, [](const TokenEdit &edit) { return edit.range.begin; });
    const Range whole = range;
    Code result;
    for (TokenEdit &edit : edits) {
        result += code(Range{range.begin, edit.range.begin}) + gapInside(whole, edit.range.begin);
        range.begin = edit.range.end;
        result += std::move(edit.code) + gapInside(whole, range.begin);
    }
    return result + code(range);
}

void EditedText::insertAfter(Index token, Code code) {
    const auto next = edits_.upper_bound(token);
    if (next != edits_.begin() && std::prev(next)->second.range.end == token + 1)
        std::prev(next)->second.code += std::move(code);
    else
        edits_[token] = {{token, token + 1}, Code(Range{token, token + 1}) + std::move(code)};
}

void EditedText::replace(Range range, Code code) {
    edits_.erase(edits_.lower_bound(range.begin), edits_.lower_bound(range.end));
    insertions_.erase(insertions_.upper_bound(range.begin), insertions_.lower_bound(range.end));
    edits_[range.begin] = {range, std::move(code)};
}

} // namespace yieldc::cxx
