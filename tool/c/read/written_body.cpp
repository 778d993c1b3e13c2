#include "c/read/written_body.h"

#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/xxhash.h>

namespace yieldc {
namespace {

using namespace clang;

// Saves hold the hash, so what goes into it must never change.
class WrittenBodyReader {
public:
    explicit WrittenBodyReader(const Context &context)
        : source_(context.program.source), preprocessor_(context.sema.getPreprocessor()),
          sources_(preprocessor_.getSourceManager()) {}

    WrittenBody read(Range definition) {
        for (Index token = definition.begin; token < definition.end;) {
            const Unit &unit = source_.unitOf(token);
            const Index end = std::min(unit.tokens.end, definition.end);
            if (unit.kind == Unit::Kind::Macro)
                addInvocation(unit, {token, end});
            else
                addTokens({token, end});
            token = end;
        }
        std::string text;
        for (const std::string &word : body_.words)
            text += word + '\n';
        body_.hash = llvm::xxh3_64bits(text + definitions_);
        return std::move(body_);
    }

private:
    void addTokens(Range tokens) {
        for (Index token = tokens.begin; token < tokens.end; ++token) {
            body_.wordOf.push_back(body_.words.size());
            body_.positionOf.push_back(std::to_string(body_.words.size()));
            body_.words.push_back(source_.tokens[token].text);
        }
    }

    [[nodiscard]] std::string spelling(const clang::Token &token) const {
        const char *punctuator = tok::getPunctuatorSpelling(token.getKind());
        return punctuator != nullptr ? punctuator : preprocessor_.getSpelling(token);
    }

    // A token of an argument counts where it is written, and any other as the macro's name.
    void addInvocation(const Unit &unit, Range tokens) {
        const FileID file = sources_.getMainFileID();
        const StringRef text = sources_.getBufferData(file);
        const SourceLocation start = sources_.getLocForStartOfFile(file);
        Lexer lexer(start, preprocessor_.getLangOpts(), text.begin(),
                    text.begin() + unit.beginOffset, text.end());
        const auto first = static_cast<Index>(body_.words.size());
        std::vector<Index> offsets;
        const SourceLocation use = start.getLocWithOffset(static_cast<int>(unit.beginOffset));
        for (clang::Token token;;) {
            lexer.LexFromRawLexer(token);
            const Index offset = sources_.getFileOffset(token.getLocation());
            if (token.is(tok::eof) || offset >= unit.endOffset)
                break;
            offsets.push_back(offset);
            positions_[token.getLocation()] = std::to_string(body_.words.size());
            body_.words.push_back(spelling(token));
            if (token.is(tok::raw_identifier))
                addDefinitions(body_.words.back(), token.getLocation());
        }
        for (Index token = tokens.begin; token < tokens.end; ++token) {
            const auto found = std::ranges::find(offsets, source_.tokens[token].argumentOffset);
            body_.wordOf.push_back(first + (found == offsets.end() ? 0 : found - offsets.begin()));
            const auto location =
                SourceLocation::getFromRawEncoding(source_.tokens[token].location);
            body_.positionOf.push_back(positionOf(location, use));
            if ((unit.usesLine || unit.counterUses > 0) && isPasted(location))
                body_.numberedNames.insert(token);
        }
    }

    [[nodiscard]] bool isPasted(SourceLocation location) const {
        return sources_.isWrittenInScratchSpace(sources_.getSpellingLoc(location));
    }

    // Where a token is written, and then each token of the user's macros that has led to this copy.
    std::string positionOf(SourceLocation location, SourceLocation use) {
        if (location.isFileID())
            return positions_.lookup(location);
        const SourceLocation spelled = sources_.getImmediateSpellingLoc(location);
        const SourceLocation replaced = sources_.getImmediateExpansionRange(location).getBegin();
        const bool isArgument = sources_.isMacroArgExpansion(location);
        const std::string start = positionOf(isArgument ? spelled : replaced, use);
        if (!isArgument && isPasted(replaced)) { // the macro's name is written nowhere
            llvm::SmallString<32> buffer;
            addDefinitions(
                preprocessor_.getSpelling(sources_.getSpellingLoc(replaced), buffer).str(), use);
        }
        return start +
               positions_.lookup(isArgument ? sources_.getImmediateSpellingLoc(replaced) : spelled);
    }

    [[nodiscard]] const MacroInfo *usersMacro(StringRef name, SourceLocation use) const {
        const IdentifierInfo *identifier = preprocessor_.getIdentifierInfo(name);
        if (name.starts_with_insensitive("yc_") || name.starts_with("__"))
            return nullptr;
        const MacroInfo *macro =
            preprocessor_.getMacroDefinitionAtLoc(identifier, use).getMacroInfo();
        const bool isUsers = macro != nullptr && !macro->isBuiltinMacro() &&
                             (sources_.isWrittenInCommandLineFile(macro->getDefinitionLoc()) ||
                              !sources_.isInSystemHeader(macro->getDefinitionLoc()));
        return isUsers ? macro : nullptr;
    }

    // Each once, breadth first, as its name, its parameters and its tokens.
    void addDefinitions(const std::string &word, SourceLocation use) {
        std::vector<StringRef> names{word};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const MacroInfo *macro = usersMacro(names[i], use);
            if (macro == nullptr || !added_.insert(macro).second)
                continue;
            definitions_ += "#" + names[i].str() + '\n';
            for (const IdentifierInfo *parameter : macro->params())
                definitions_ += "(" + parameter->getName().str() + '\n';
            for (const clang::Token &token : macro->tokens()) {
                definitions_ += spelling(token) + '\n';
                positions_[token.getLocation()] =
                    "/" + names[i].str() + "." + std::to_string(&token - macro->tokens_begin());
                const IdentifierInfo *name = token.getIdentifierInfo();
                if (name != nullptr && macro->getParameterNum(name) < 0)
                    names.push_back(name->getName());
            }
        }
    }

    const Source &source_;
    Preprocessor &preprocessor_;
    const SourceManager &sources_;
    WrittenBody body_;
    std::string definitions_;
    llvm::DenseSet<const MacroInfo *> added_;
    llvm::DenseMap<SourceLocation, std::string> positions_; // in invocations and in definitions
};

} // namespace

WrittenBody readWrittenBody(const Context &context, Range definition) {
    return WrittenBodyReader(context).read(definition);
}

} // namespace yieldc
