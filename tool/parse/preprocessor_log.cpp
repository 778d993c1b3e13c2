#include "parse/preprocessor_log.h"

#include "parse/nesting.h"

#include <clang/Lex/MacroArgs.h>

namespace yieldc {
namespace {

using namespace clang;

std::vector<clang::Token> tokensOf(const MacroArgs *arguments) {
    std::vector<clang::Token> tokens;
    for (unsigned i = 0; arguments != nullptr && i < arguments->getNumMacroArguments(); ++i) {
        const clang::Token *first = arguments->getUnexpArgument(i);
        tokens.insert(tokens.end(), first, first + MacroArgs::getArgLength(first) + 1);
        tokens.back().setKind(tok::comma); // it was the argument's end mark
    }
    if (!tokens.empty())
        tokens.pop_back();
    return tokens;
}

class Callbacks : public PPCallbacks {
public:
    Callbacks(const Preprocessor &preprocessor, PreprocessorLog &log)
        : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), log_(log) {}

    void InclusionDirective(SourceLocation hash, const clang::Token & /*keyword*/, StringRef name,
                            bool angled, CharSourceRange nameRange, OptionalFileEntryRef file,
                            StringRef /*searchPath*/, StringRef /*relativePath*/,
                            const Module * /*module*/, bool /*imported*/,
                            SrcMgr::CharacteristicKind /*kind*/) override {
        if (file)
            log_.inclusions.push_back({hash,
                                       sources_.getExpansionRange(nameRange.getEnd()).getEnd(),
                                       &file->getFileEntry(), angled ? "" : name.str()});
        if (!sources_.isWrittenInMainFile(hash))
            return;
        const std::string spelled = angled ? "<" + name.str() + ">" : '"' + name.str() + '"';
        log_.includes.push_back(
            {hash, sources_.getExpansionLoc(nameRange.getEnd()), "#include " + spelled});
        note(hash, log_.macroChanges);
    }

    void LexedFileChanged(FileID file, LexedFileChangeReason reason,
                          SrcMgr::CharacteristicKind kind, FileID /*previous*/,
                          SourceLocation /*location*/) override {
        if (reason == LexedFileChangeReason::EnterFile && kind == SrcMgr::C_User &&
            sources_.getFileEntryRefForID(file))
            log_.usersFiles.push_back(file);
    }

    void MacroDefined(const clang::Token &name, const MacroDirective *directive) override {
        log_.definitions.insert(name.getLocation());
        note(name.getLocation(), log_.macroChanges);
        const MacroInfo *macro = directive->getMacroInfo();
        const SourceRange definition(macro->getDefinitionLoc(), macro->getDefinitionEndLoc());
        if (llvm::is_contained({"yc_defer", "yc_race", "yc_all"},
                               name.getIdentifierInfo()->getName()))
            log_.wrappers.push_back(macro);
        if (name.getIdentifierInfo()->isStr("YC_UNLOWERED_FRAME"))
            log_.frameStandIn = definition;
    }

    void MacroUndefined(const clang::Token &name, const MacroDefinition & /*definition*/,
                        const MacroDirective * /*directive*/) override {
        log_.definitions.insert(name.getLocation());
        note(name.getLocation(), log_.macroChanges);
    }

    void PragmaDirective(SourceLocation location, PragmaIntroducerKind introducer) override {
        note(location, log_.pragmas);
        // _Pragma's text has a lexer of its own by now.
        const auto *lexer = static_cast<const Lexer *>(preprocessor_.getCurrentLexer());
        const StringRef text =
            introducer == PIK__Pragma ? StringRef(lexer->getBufferLocation()).ltrim() : "";
        if (introducer == PIK_HashPragma || text.starts_with("pop_macro"))
            note(location, log_.macroChanges);
        if (location.isMacroID() && isInMainFile(location))
            log_.pragmasInMacros.push_back(
                {location, text.split(' ').second.ltrim().starts_with("diagnostic")});
    }

    void If(SourceLocation keyword, SourceRange /*condition*/, ConditionValueKind value) override {
        if (value != CVK_NotEvaluated)
            log_.outcomes[keyword] = value == CVK_True;
    }
    void Elif(SourceLocation keyword, SourceRange condition, ConditionValueKind value,
              SourceLocation /*start*/) override {
        If(keyword, condition, value);
    }
    void Ifdef(SourceLocation keyword, const clang::Token & /*name*/,
               const MacroDefinition &definition) override {
        log_.outcomes[keyword] = static_cast<bool>(definition);
    }
    void Ifndef(SourceLocation keyword, const clang::Token & /*name*/,
                const MacroDefinition &definition) override {
        log_.outcomes[keyword] = !definition;
    }
    using PPCallbacks::Elifdef, PPCallbacks::Elifndef; // the overloads for skipped ones
    void Elifdef(SourceLocation keyword, const clang::Token &name,
                 const MacroDefinition &definition) override {
        Ifdef(keyword, name, definition);
    }
    void Elifndef(SourceLocation keyword, const clang::Token &name,
                  const MacroDefinition &definition) override {
        Ifndef(keyword, name, definition);
    }

    void MacroExpands(const clang::Token &name, const MacroDefinition &definition,
                      SourceRange range, const MacroArgs *arguments) override {
        const SourceLocation location = name.getLocation();
        if (isInMainFile(location) && !definition.getMacroInfo()->isBuiltinMacro() &&
            !preprocessor_.isParsingIfOrElifDirective())
            log_.expansions.push_back(
                {name, definition.getMacroInfo(), range.getEnd(), tokensOf(arguments)});
        if (definition.getMacroInfo()->isBuiltinMacro()) {
            const bool counter = name.getIdentifierInfo()->getName() == "__COUNTER__";
            note(location, counter ? log_.counterUses : log_.lineUses);
        } else if (location.isMacroID() &&
                   sources_.isWrittenInScratchSpace(sources_.getSpellingLoc(location))) {
            note(location, log_.pastedMacros);
        }
    }

    void SourceRangeSkipped(SourceRange range, SourceLocation /*endif*/) override {
        if (sources_.isWrittenInMainFile(range.getBegin()))
            log_.skipped.push_back(range);
    }

private:
    [[nodiscard]] bool isInMainFile(SourceLocation location) const {
        return sources_.isWrittenInMainFile(sources_.getExpansionLoc(location));
    }

    void note(SourceLocation location, std::vector<Index> &offsets) const {
        const auto [file, offset] = sources_.getDecomposedExpansionLoc(location);
        if (file == sources_.getMainFileID())
            offsets.push_back(offset);
    }

    const Preprocessor &preprocessor_;
    const SourceManager &sources_;
    PreprocessorLog &log_;
};

// `#define stdin stdin` changes nothing however often it is expanded; `#define n (n + 1)` does.
bool wouldExpandAgain(Preprocessor &preprocessor, const clang::Token &token) {
    if (!token.isExpandDisabled() || token.getIdentifierInfo() == nullptr)
        return false;
    const MacroInfo *macro = preprocessor.getMacroInfo(token.getIdentifierInfo());
    return macro != nullptr &&
           (macro->isFunctionLike() || macro->getNumTokens() != 1 ||
            macro->getReplacementToken(0).getIdentifierInfo() != token.getIdentifierInfo());
}

} // namespace

void record(Sema &sema, PreprocessorLog &log) {
    Preprocessor &preprocessor = sema.getPreprocessor();
    log.usersFiles.push_back(sema.getSourceManager().getMainFileID()); // entered already
    preprocessor.addPPCallbacks(std::make_unique<Callbacks>(preprocessor, log));
    preprocessor.setTokenWatcher(
        [&sema, &preprocessor, &log, gauge = StackGauge()](const clang::Token &token) {
            log.usesPacking = log.usesPacking || token.is(tok::annot_pragma_pack);
            if (token.isAnnotation() || token.is(tok::eof))
                return;
            gauge.check(sema, token.getLocation());
            const IdentifierInfo *name = token.getIdentifierInfo();
            log.tokens.push_back({token, wouldExpandAgain(preprocessor, token),
                                  name != nullptr && name->hasMacroDefinition()});
        });
}

} // namespace yieldc
