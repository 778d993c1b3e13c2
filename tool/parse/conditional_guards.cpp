#include "parse/conditional_guards.h"

#include <clang/Lex/Lexer.h>

namespace yieldc {
namespace {

using namespace clang;

struct Conditional {
    SourceLocation branch; // the directive that opened the present one
    bool hasElse = false;
    bool wasTaken = false;
};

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
            continue;
        }
        if (!name.starts_with("el") && name != "endif")
            continue;
        if (open.empty()) // it opened before the coroutine, so no #else is needed
            open.push_back({SourceLocation(), true});
        Conditional &conditional = open.back();
        const Index offset = sources.getFileOffset(hash);
        if (conditional.branch.isValid() && isSkipped(log, conditional.branch, hash))
            source.guards.push_back({offset, false});
        else
            conditional.wasTaken = true;
        conditional.branch = hash;
        conditional.hasElse = conditional.hasElse || name == "else";
        if (name != "endif")
            continue;
        if (conditional.wasTaken && !conditional.hasElse)
            source.guards.push_back({offset, true});
        open.pop_back();
    }
}

} // namespace yieldc
