#include "parse/preprocessor_log.h"

#include "parse/nesting.h"

#include <clang/Lex/MacroArgs.h>

namespace yieldc {
namespace {

using namespace clang;

std::vector<clang::Token> identifiersIn(const MacroArgs *arguments) {
    std::vector<clang::Token> identifiers;
    for (unsigned i = 0; arguments != nullptr && i < arguments->getNumMacroArguments(); ++i) {
        bool isMember = false;
        for (const clang::Token *token = arguments->getUnexpArgument(i); token->isNot(tok::eof);
             ++token) {
            if (token->is(tok::identifier) && !isMember)
                identifiers.push_back(*token);
            isMember = token->isOneOf(tok::period, tok::arrow, tok::kw_struct, tok::kw_union,
                                      tok::kw_enum);
        }
    }
    return identifiers;
}

class Callbacks : public PPCallbacks {
public:
    Callbacks(const Preprocessor &preprocessor, PreprocessorLog &log)
        : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), log_(log) {}

    void InclusionDirective(SourceLocation hash, const clang::Token & /*keyword*/, StringRef name,
                            bool angled, CharSourceRange nameRange, OptionalFileEntryRef /*file*/,
                            StringRef /*searchPath*/, StringRef /*relativePath*/,
                            const Module * /*module*/, bool /*imported*/,
                            SrcMgr::CharacteristicKind /*kind*/) override {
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
        if (name.getIdentifierInfo()->getName() == "yc_defer") {
            const MacroInfo *macro = directive->getMacroInfo();
            log_.deferDefinition = {macro->getDefinitionLoc(), macro->getDefinitionEndLoc()};
        }
    }

    void MacroUndefined(const clang::Token &name, const MacroDefinition & /*definition*/,
                        const MacroDirective * /*directive*/) override {
        note(name.getLocation(), log_.macroChanges);
    }

    void PragmaDirective(SourceLocation location, PragmaIntroducerKind introducer) override {
        note(location, log_.pragmas);
        // _Pragma's text has a lexer of its own by now.
        const auto *lexer = static_cast<const Lexer *>(preprocessor_.getCurrentLexer());
        if (introducer == PIK_HashPragma ||
            (introducer == PIK__Pragma &&
             StringRef(lexer->getBufferLocation()).ltrim().starts_with("pop_macro")))
            note(location, log_.macroChanges);
    }

    void MacroExpands(const clang::Token &name, const MacroDefinition &definition,
                      SourceRange /*range*/, const MacroArgs *arguments) override {
        const SourceLocation location = name.getLocation();
        const SourceLocation defined = definition.getMacroInfo()->getDefinitionLoc();
        if (sources_.isWrittenInMainFile(sources_.getExpansionLoc(location)) && defined.isValid() &&
            !sources_.isInSystemHeader(defined))
            log_.expansions.push_back({name, identifiersIn(arguments)});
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
