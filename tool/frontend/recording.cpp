#include "frontend/recording.h"

#include "frontend/nesting.h"

namespace yieldc {
namespace {

using namespace clang;

class Callbacks : public PPCallbacks {
public:
    Callbacks(const SourceManager &sources, Recording &recording)
        : sources_(sources), recording_(recording) {}

    void InclusionDirective(SourceLocation hash, const clang::Token & /*keyword*/, StringRef name,
                            bool angled, CharSourceRange nameRange, OptionalFileEntryRef /*file*/,
                            StringRef /*searchPath*/, StringRef /*relativePath*/,
                            const Module * /*module*/, bool /*imported*/,
                            SrcMgr::CharacteristicKind /*kind*/) override {
        if (!sources_.isWrittenInMainFile(hash))
            return;
        const std::string spelled = angled ? "<" + name.str() + ">" : '"' + name.str() + '"';
        recording_.includes.push_back(
            {hash, sources_.getExpansionLoc(nameRange.getEnd()), "#include " + spelled});
        note(hash, recording_.macroChanges);
    }

    void MacroDefined(const clang::Token &name, const MacroDirective *directive) override {
        note(name.getLocation(), recording_.macroChanges);
        if (name.getIdentifierInfo()->getName() == "yc_defer") {
            const MacroInfo *macro = directive->getMacroInfo();
            recording_.deferDefinition = {macro->getDefinitionLoc(), macro->getDefinitionEndLoc()};
        }
    }

    void MacroUndefined(const clang::Token &name, const MacroDefinition & /*definition*/,
                        const MacroDirective * /*directive*/) override {
        note(name.getLocation(), recording_.macroChanges);
    }

    // Such as pop_macro.
    void PragmaDirective(SourceLocation location, PragmaIntroducerKind introducer) override {
        note(location, recording_.pragmas);
        if (introducer == PIK_HashPragma)
            note(location, recording_.macroChanges);
    }

    void MacroExpands(const clang::Token &name, const MacroDefinition &definition,
                      SourceRange /*range*/, const MacroArgs * /*arguments*/) override {
        const SourceLocation location = name.getLocation();
        if (definition.getMacroInfo()->isBuiltinMacro()) {
            const bool counter = name.getIdentifierInfo()->getName() == "__COUNTER__";
            note(location, counter ? recording_.counterUses : recording_.lineUses);
        } else if (location.isMacroID() &&
                   sources_.isWrittenInScratchSpace(sources_.getSpellingLoc(location))) {
            note(location, recording_.pastedMacros);
        }
    }

    void SourceRangeSkipped(SourceRange range, SourceLocation /*endif*/) override {
        if (sources_.isWrittenInMainFile(range.getBegin()))
            recording_.skipped.push_back(range);
    }

private:
    void note(SourceLocation location, std::vector<Index> &offsets) const {
        const auto [file, offset] = sources_.getDecomposedExpansionLoc(location);
        if (file == sources_.getMainFileID())
            offsets.push_back(offset);
    }

    const SourceManager &sources_;
    Recording &recording_;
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

void record(Sema &sema, Recording &recording) {
    Preprocessor &preprocessor = sema.getPreprocessor();
    preprocessor.addPPCallbacks(
        std::make_unique<Callbacks>(preprocessor.getSourceManager(), recording));
    preprocessor.setTokenWatcher(
        [&sema, &preprocessor, &recording, gauge = StackGauge()](const clang::Token &token) {
            recording.usesPacking = recording.usesPacking || token.is(tok::annot_pragma_pack);
            if (token.isAnnotation() || token.is(tok::eof))
                return;
            gauge.check(sema, token.getLocation());
            recording.tokens.push_back({token, wouldExpandAgain(preprocessor, token)});
        });
}

} // namespace yieldc
