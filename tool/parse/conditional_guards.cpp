#include "parse/conditional_guards.h"

#include "model/diagnostic.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc {
namespace {

using namespace clang;

struct Conditional {
    SourceLocation branch; // the directive that opened the present one
    bool hasElse = false;
    bool wasTaken = false;
    std::vector<std::string> macros{}; // those that its conditions test so far, in quotes

    [[nodiscard]] ConditionalGuard guardAt(Index offset) const {
        return {offset, false, macros.empty() ? "condition" : llvm::join(macros, " or ")};
    }
};

// Reads the rest of a directive's line.
void addTestedMacros(Lexer &lexer, std::vector<std::string> &macros) {
    lexer.setParsingPreprocessorDirective(true);
    clang::Token token;
    for (lexer.LexFromRawLexer(token); !token.isOneOf(tok::eod, tok::eof);
         lexer.LexFromRawLexer(token)) {
        if (!token.is(tok::raw_identifier) || token.getRawIdentifier() == "defined" ||
            !isValidAsciiIdentifier(token.getRawIdentifier()))
            continue;
        if (std::string name = inQuotes(token.getRawIdentifier().str());
            !llvm::is_contained(macros, name))
            macros.push_back(std::move(name));
    }
}

bool isSkipped(const PreprocessorLog &log, SourceLocation from, SourceLocation to) {
    const auto after = std::ranges::upper_bound(log.skipped, from, {}, &SourceRange::getBegin);
    return after != log.skipped.begin() && to < std::prev(after)->getEnd();
}

} // namespace

void guardConditionals(const Preprocessor &preprocessor, const PreprocessorLog &log,
                       Range definition, Source &source) {
    const SourceManager &sources = preprocessor.getSourceManager();
    const StringRef text = sources.getBufferData(sources.getMainFileID());
    const Index begin = source.unitOf(definition.begin).beginOffset;
    const Index end = source.unitOf(definition.end - 1).endOffset;
    Lexer lexer(sources.getLocForStartOfFile(sources.getMainFileID()), preprocessor.getLangOpts(),
                text.begin(), text.begin() + begin, text.end());

    std::vector<Conditional> open;
    clang::Token token;
    while (!lexer.LexFromRawLexer(token) && sources.getFileOffset(token.getLocation()) < end) {
        if (!token.is(tok::hash) || !token.isAtStartOfLine())
            continue;
        const SourceLocation hash = token.getLocation();
        lexer.LexFromRawLexer(token);
        const StringRef name = token.is(tok::raw_identifier) ? token.getRawIdentifier() : "";
        if (name.starts_with("if")) {
            open.push_back({hash});
            addTestedMacros(lexer, open.back().macros);
            continue;
        }
        if (!name.starts_with("el") && name != "endif")
            continue;
        if (open.empty()) // it opened before the coroutine, so no #else is needed
            open.push_back({SourceLocation(), true});
        Conditional &conditional = open.back();
        const Index offset = sources.getFileOffset(hash);
        if (conditional.branch.isValid() && isSkipped(log, conditional.branch, hash))
            source.guards.push_back(conditional.guardAt(offset));
        else
            conditional.wasTaken = true;
        conditional.branch = hash;
        conditional.hasElse = conditional.hasElse || name == "else";
        if (name != "endif") {
            addTestedMacros(lexer, conditional.macros);
            continue;
        }
        if (conditional.wasTaken && !conditional.hasElse)
            source.guards.emplace_back(conditional.guardAt(offset)).addsElse = true;
        open.pop_back();
    }
}

} // namespace yieldc
