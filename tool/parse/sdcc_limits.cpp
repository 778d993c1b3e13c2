#include "parse/sdcc_limits.h"

#include "parse/annotations.h"
#include "parse/source_map.h"

#include <clang/Lex/Lexer.h>

namespace yieldc {
namespace {

using namespace clang;

void checkPassedValues(const FunctionDecl *coroutine, Diagnostics &diagnostics) {
    Diagnostics reportedLater;
    const std::string name = coroutine->getNameAsString();
    const Annotations annotations = readAnnotations(coroutine, nullptr, name, reportedLater);
    for (const QualType type : {annotations.yielded, annotations.received})
        if (!type.isNull() && type->isRecordType())
            diagnostics.error(coroutine->getLocation().getRawEncoding(),
                              inQuotes(name) + " yields or receives a struct or a union, which " +
                                  "SDCC can't pass by value; use a pointer to it");
}

// toolchain/sdcc.cpp defines each on the command line, as an empty attribute. Empty for any other.
StringRef sdccKeywordAt(const clang::Token &token, const ASTContext &ast) {
    const SourceManager &sources = ast.getSourceManager();
    const SourceLocation place = token.getLocation();
    if (!token.is(tok::kw___attribute) || !place.isMacroID() ||
        !sources.isWrittenInCommandLineFile(sources.getSpellingLoc(place)))
        return "";
    const StringRef macro = Lexer::getImmediateMacroName(place, sources, ast.getLangOpts());
    return macro.starts_with("__") ? macro : "";
}

} // namespace

void checkSdccLimits(const ASTContext &ast, const PreprocessorLog &log, Diagnostics &diagnostics) {
    const SourceManager &sources = ast.getSourceManager();
    std::vector<CharSourceRange> definitions;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
        const auto *function = dyn_cast<FunctionDecl>(declaration);
        if (isCoroutine(function) && function->doesThisDeclarationHaveABody()) {
            checkPassedValues(function, diagnostics);
            definitions.push_back(sources.getExpansionRange(function->getSourceRange()));
        }
    }
    for (const LoggedToken &logged : log.tokens) {
        const clang::Token &token = logged.token;
        const SourceLocation place = sources.getExpansionLoc(token.getLocation());
        const StringRef name =
            token.is(tok::identifier) ? token.getIdentifierInfo()->getName() : "";
        if ((name == "yc_new" || name == "yc_handle_of") && sources.isInMainFile(place))
            diagnostics.error(place.getRawEncoding(),
                              name.str() + " gives a struct, which SDCC can't return; drive the "
                                           "coroutine through its yc_frame");
        const StringRef keyword = sdccKeywordAt(token, ast);
        if (!keyword.empty() && llvm::any_of(definitions, [&](const CharSourceRange &range) {
                return sources.isPointWithin(place, range.getBegin(), range.getEnd());
            }))
            diagnostics.error(place.getRawEncoding(),
                              "SDCC's " + keyword.str() +
                                  " can't stand in a coroutine; move it to an ordinary function, "
                                  "a global or a pointer's typedef");
    }
}

} // namespace yieldc
