#include "cxx/audit/words.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc::cxx::audit {

namespace {

void addGenerated(const std::string &text, std::vector<Word> &words) {
    static const clang::LangOptions language = [] {
        clang::LangOptions options;
        options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = 1;
        return options;
    }();
    clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
    clang::Token token{};
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
        // Generated code has no shifts, so this closes two templates.
        if (token.is(clang::tok::greatergreater))
            words.insert(words.end(), 2, {">"});
        else
            words.push_back({{lexer.getBufferLocation() - token.getLength(), token.getLength()}});
    }
}

std::string withoutDigraph(const std::string &text) {
    return llvm::StringSwitch<std::string>(text)
        .Case("<%", "{")
        .Case("%>", "}")
        .Case("<:", "[")
        .Case(":>", "]")
        .Default(text);
}

// `pending` is generated text that the next piece may continue.
void addWords(const Code &code, const Source &source, std::string &pending,
              std::vector<Word> &words) {
    for (const Code::Piece &piece : code.pieces()) {
        if (piece.kind == Code::Kind::Text || piece.kind == Code::Kind::OpenBlock) {
            pending += piece.kind == Code::Kind::Text ? piece.text : "{";
        } else if (piece.kind == Code::Kind::Group || piece.kind == Code::Kind::Quoted) {
            addWords(*piece.group, source, pending, words);
        } else if (piece.kind == Code::Kind::Resume) {
            addGenerated(std::exchange(pending, {}), words);
            words.push_back({.text = {}, .point = piece.id});
        } else if (piece.kind == Code::Kind::Turn) {
            addGenerated(std::exchange(pending, {}), words);
            words.push_back({.text = {}, .turn = piece.id});
        } else if (piece.kind == Code::Kind::Tokens) {
            addGenerated(std::exchange(pending, {}), words);
            for (Index token = piece.range.begin; token < piece.range.end; ++token)
                words.push_back({withoutDigraph(source.tokens[token].text), token});
        } else {
            pending += ' ';
        }
    }
}

} // namespace

std::vector<Word> wordsOf(const Code &code, const Source &source) {
    std::vector<Word> words;
    std::string pending;
    addWords(code, source, pending, words);
    addGenerated(pending, words);
    return words;
}

void miswrite(std::vector<Word> &words, std::string_view fault) {
    const auto [oldText, newText] = llvm::StringRef(fault).split("=>");
    const auto [headText, tailText] = oldText.split("...");
    const auto find = [&](auto from, llvm::StringRef text) {
        std::vector<Word> wanted;
        addGenerated(text.str(), wanted);
        return std::ranges::search(std::ranges::subrange(from, words.end()), wanted, {},
                                   &Word::text, &Word::text);
    };
    const auto head = find(words.begin(), headText);
    const auto tail = find(head.end(), tailText);
    if (head.empty() || tail.empty() != tailText.empty())
        return;

    std::vector<Word> named(head.begin(), head.end());
    llvm::append_range(named, tail);
    std::vector<Word> wanted;
    addGenerated(newText.str(), wanted);
    std::vector<Word> replacement;
    for (const Word &word : wanted) {
        const auto same = std::ranges::find(named, word.text, &Word::text);
        if (word.text == "...") {
            replacement.insert(replacement.end(), head.end(), tail.begin());
        } else if (same == named.end()) {
            replacement.push_back(word);
        } else { // words of one spelling take turns
            replacement.push_back(*same);
            std::rotate(same, same + 1, named.end());
        }
    }
    words.insert(words.erase(head.begin(), tail.end()), replacement.begin(), replacement.end());
}

} // namespace yieldc::cxx::audit
