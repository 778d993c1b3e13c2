// Where text can be inserted around a piece of the AST without editing a macro.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <optional>

namespace yieldc::differential {

// A macro's argument is left alone: the macro may also use it as an lvalue or a constant.
inline std::optional<unsigned> offsetBefore(clang::SourceLocation token,
                                            const clang::ASTContext &context) {
    const clang::SourceManager &sources = context.getSourceManager();
    if (token.isMacroID() &&
        (sources.isMacroArgExpansion(token) ||
         !clang::Lexer::isAtStartOfMacroExpansion(token, sources, context.getLangOpts(), &token)))
        return std::nullopt;
    if (!sources.isWrittenInMainFile(token))
        return std::nullopt;
    return sources.getFileOffset(token);
}

inline std::optional<unsigned> offsetAfter(clang::SourceLocation token,
                                           const clang::ASTContext &context) {
    const clang::SourceManager &sources = context.getSourceManager();
    if (token.isMacroID() &&
        (sources.isMacroArgExpansion(token) ||
         !clang::Lexer::isAtEndOfMacroExpansion(token, sources, context.getLangOpts(), &token)))
        return std::nullopt;
    if (!sources.isWrittenInMainFile(token))
        return std::nullopt;
    return sources.getFileOffset(token) +
           clang::Lexer::MeasureTokenLength(token, sources, context.getLangOpts());
}

} // namespace yieldc::differential
