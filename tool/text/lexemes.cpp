#include "text/lexemes.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace yieldc {
namespace {

// C is read as C++ too, which finds the same literals, comments and directives in it.
const clang::LangOptions &language() {
    static const clang::LangOptions options = [] {
        clang::LangOptions cxx;
        cxx.CPlusPlus = cxx.CPlusPlus11 = cxx.CPlusPlus14 = cxx.CPlusPlus17 = 1;
        cxx.LineComment = cxx.Digraphs = cxx.DollarIdents = cxx.RawStringLiterals = 1;
        return cxx;
    }();
    return options;
}

struct RawToken {
    Draft::Span span;
    bool startsLogicalLine = false; // a backslash joins two lines into one
    bool isHash = false;
};

std::vector<RawToken> lex(const std::string &text) {
    const char *start = text.c_str();
    clang::Lexer lexer(clang::SourceLocation(), language(), start, start, start + text.size());
    lexer.SetCommentRetentionState(true);
    std::vector<RawToken> tokens;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
        const auto end = static_cast<std::size_t>(lexer.getBufferLocation() - start);
        tokens.push_back(
            {{end - token.getLength(), end}, token.isAtStartOfLine(), token.is(clang::tok::hash)});
    }
    tokens.push_back({.span = {text.size(), text.size()}, .startsLogicalLine = true});
    return tokens;
}

void markDirectives(const std::vector<RawToken> &tokens, std::vector<Lexeme> &lexemes) {
    bool lineHasCode = false;
    bool lineIsDirective = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].startsLogicalLine)
            lineHasCode = lineIsDirective = false;
        lexemes[i].inDirective = lineIsDirective;
        lexemes[i].startsDirective = tokens[i].isHash && !lineHasCode;
        lineIsDirective |= lexemes[i].startsDirective;
        lineHasCode |= !lexemes[i].isComment();
    }
}

void markSpans(const Draft &draft, const std::vector<RawToken> &tokens,
               std::vector<Lexeme> &lexemes) {
    auto generated = draft.generated.begin();
    auto call = draft.macroCalls.begin();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Draft::Span token = tokens[i].span;
        while (generated != draft.generated.end() && generated->end <= token.begin)
            ++generated;
        while (call != draft.macroCalls.end() && call->span.end <= token.begin)
            ++call;
        lexemes[i].isGenerated = generated != draft.generated.end() && generated->begin < token.end;
        lexemes[i].inMacroCall = call != draft.macroCalls.end() && call->span.begin < token.begin;
        lexemes[i].mayBeQuoted = lexemes[i].inMacroCall;
        lexemes[i].keepsLine = lexemes[i].inMacroCall && call->usesLine;
    }
}

// Generated code calls macros too, as in YC_TYPE_OF(...), and may pass them the user's text.
void markRuntimeMacroCalls(std::vector<Lexeme> &lexemes) {
    for (std::size_t name = 0; name + 1 < lexemes.size(); ++name) {
        if (!lexemes[name].isGenerated || lexemes[name].inDirective ||
            !lexemes[name].text.starts_with("YC_") || lexemes[name + 1].text != "(")
            continue;
        std::size_t last = name;
        bool usesLine = false;
        int depth = 0;
        do {
            const Lexeme &inner = lexemes[++last];
            depth += static_cast<int>(inner.text == "(") - static_cast<int>(inner.text == ")");
            usesLine |= inner.keepsLine || inner.text == "__LINE__";
        } while (depth > 0 && last + 2 < lexemes.size());
        while (name < last) {
            lexemes[++name].inMacroCall = true;
            lexemes[name].keepsLine = usesLine;
        }
    }
}

} // namespace

std::vector<Lexeme> lexemesOf(const Draft &draft) {
    const std::vector<RawToken> tokens = lex(draft.text);
    std::vector<Lexeme> lexemes;
    lexemes.reserve(tokens.size());
    std::size_t end = 0;
    std::size_t row = 0;
    for (const RawToken &token : tokens) {
        Lexeme &lexeme = lexemes.emplace_back();
        lexeme.space = draft.text.substr(end, token.span.begin - end);
        lexeme.text = draft.text.substr(token.span.begin, token.span.end - token.span.begin);
        row += std::ranges::count(lexeme.space, '\n');
        lexeme.line = row < draft.lineNumbers.size() ? draft.lineNumbers[row] : 0;
        row += std::ranges::count(lexeme.text, '\n');
        end = token.span.end;
    }
    markDirectives(tokens, lexemes);
    markSpans(draft, tokens, lexemes);
    markRuntimeMacroCalls(lexemes);
    return lexemes;
}

std::string textOf(const std::vector<Lexeme> &lexemes) {
    std::string text;
    for (const Lexeme &lexeme : lexemes)
        text.append(lexeme.space).append(lexeme.text);
    return text;
}

bool mayTouch(const std::string &left, const std::string &right) {
    return lex(left + right).front().span.end == left.size();
}

} // namespace yieldc
