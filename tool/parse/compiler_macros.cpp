#include "parse/compiler_macros.h"

#include "model/diagnostic.h"
#include "parse/ast_index.h"
#include "parse/source_map.h"

#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using namespace clang;
using Words = std::vector<StringRef>;

struct Definition {
    Words words; // from the macro's name on
    bool hasParameters = false;
    bool isSkipped = false;
    Words conditions; // the words of every #if and #elif that leads here
};

// Each directive of a file, in every branch, without its `#`.
std::vector<Words> directivesOf(StringRef text, const LangOptions &language) {
    Lexer lexer({}, language, text.begin(), text.begin(), text.end());
    std::vector<Words> directives;
    bool inDirective = false;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
        if (token.isAtStartOfLine()) {
            inDirective = token.is(tok::hash);
            if (inDirective)
                directives.emplace_back();
        } else if (inDirective) {
            const StringRef word(lexer.getBufferLocation() - token.getLength(), token.getLength());
            directives.back().push_back(
                word.ltrim("\\\r\n")); // a continuation counts as a part of it
        }
    }
    return directives;
}

// Such as `ifdef __GNUC__`, or `if defined(__GNUC__) || defined(__clang__)`.
bool holdsForBoth(const Words &condition) {
    return llvm::is_contained(condition, "__GNUC__") && llvm::all_of(condition, [](StringRef word) {
               return isValidAsciiIdentifier(word) || llvm::is_contained({"(", ")", "||"}, word);
           });
}

void addDefinitions(const Preprocessor &preprocessor, const PreprocessorLog &log, FileID file,
                    std::vector<Definition> &definitions) {
    const SourceManager &sources = preprocessor.getSourceManager();
    const StringRef text = sources.getBufferData(file);
    Words conditions;
    std::vector<std::size_t> starts; // in `conditions`, of each open #if
    for (const Words &words : directivesOf(text, preprocessor.getLangOpts())) {
        const StringRef keyword = words.empty() ? "" : words.front();
        if (keyword.starts_with("if"))
            starts.push_back(conditions.size());
        if (keyword.starts_with("if") || keyword.starts_with("elif")) {
            if (!holdsForBoth(words))
                llvm::append_range(conditions, llvm::drop_begin(words));
        } else if (keyword == "endif" && !starts.empty()) {
            conditions.resize(starts.back());
            starts.pop_back();
        } else if (keyword == "define" && words.size() > 1) {
            const SourceLocation name = sources.getComposedLoc(file, words[1].data() - text.data());
            definitions.push_back({Words(words.begin() + 1, words.end()), *words[1].end() == '(',
                                   !log.definitions.contains(name), conditions});
        }
    }
}

// Empty for an operator.
StringRef identifierOf(const DeclRefExpr *name) {
    const IdentifierInfo *identifier = name->getDecl()->getIdentifier();
    return identifier != nullptr ? identifier->getName() : "";
}

bool isAssignment(StringRef word) {
    return word == "++" || word == "--" ||
           (word.ends_with("=") && !llvm::is_contained({"==", "!=", "<=", ">="}, word));
}

void addText(const Definition &definition, MacroText &text) {
    const Words &words = definition.words;
    const auto body = definition.hasParameters ? llvm::find(words, ")") : words.begin();
    const auto isParameter = [&](StringRef word) {
        return word == "__VA_ARGS__" ||
               (isValidAsciiIdentifier(word) && std::find(words.begin(), body, word) != body);
    };
    int unevaluated = 0; // brackets that are open behind sizeof or typeof
    for (auto word = body; word != words.end() && std::next(word) != words.end(); ++word) {
        const StringRef before = word->trim('_'), next = *std::next(word);
        // `name = ...` may well declare a temporary of its own.
        text.assigns = text.assigns ||
                       (isAssignment(next) && (next != "=" || *word == ")" || isParameter(*word)));
        if (next == "(" && (unevaluated > 0 || before == "sizeof" || before == "typeof"))
            ++unevaluated;
        else if (unevaluated > 0)
            unevaluated -= next == ")" ? 1 : 0;
        else if (!isValidAsciiIdentifier(next) || llvm::is_contained({"#", ".", "->"}, *word))
            continue;
        else if (isParameter(next))
            text.usesArguments = true;
        else
            text.names.insert(next);
    }
}

} // namespace

CompilerMacros::CompilerMacros(Preprocessor &preprocessor, const PreprocessorLog &log)
    : preprocessor_(preprocessor), log_(log) {
    std::vector<Definition> definitions;
    for (const FileID file : log.usersFiles)
        addDefinitions(preprocessor, log, file, definitions);

    const auto anyVaries = [this](const Words &words) {
        return llvm::any_of(words, [this](StringRef word) { return varies(word); });
    };
    for (bool grew = true; grew;) {
        grew = false;
        for (const Definition &each : definitions)
            if (anyVaries(each.conditions) || anyVaries(each.words))
                grew = dependent_.insert(each.words.front()).second || grew;
    }
    for (const Definition &each : definitions)
        if (anyVaries(each.conditions))
            addText(each, (each.isSkipped ? others_ : taken_)[each.words.front()]);
}

bool CompilerMacros::varies(StringRef name) const {
    static const llvm::Regex identity(
        "^__(GNUC|clang|llvm|SANITIZE_|cpp_|"
        "has_(feature|extension|builtin|attribute|c_attribute|cpp_attribute))");
    return dependent_.contains(name) || (name.starts_with("__") && identity.match(name));
}

std::string CompilerMacros::varyingIn(const Source &source, Range range) const {
    const SourceManager &sources = preprocessor_.getSourceManager();
    for (Index token = range.begin; token < range.end; ++token) {
        auto place = SourceLocation::getFromRawEncoding(source.tokens[token].location);
        for (; place.isMacroID(); place = sources.getImmediateMacroCallerLoc(place)) {
            if (sources.isMacroArgExpansion(place))
                continue;
            const StringRef name =
                Lexer::getImmediateMacroName(place, sources, preprocessor_.getLangOpts());
            if (varies(name))
                return name.str();
        }
    }
    return "";
}

std::span<const LoggedExpansion> CompilerMacros::expansionsIn(const Source &source,
                                                              Range range) const {
    const auto from = [this](Index offset) {
        return std::ranges::lower_bound(log_.expansions, offset, {},
                                        [this](const LoggedExpansion &each) {
                                            return preprocessor_.getSourceManager()
                                                .getDecomposedExpansionLoc(each.name.getLocation())
                                                .second;
                                        });
    };
    return {from(source.unitOf(range.begin).beginOffset),
            from(source.unitOf(range.end - 1).endOffset)};
}

bool CompilerMacros::isAnyRedefinedIn(const Source &source, Range range) const {
    return std::ranges::any_of(expansionsIn(source, range), [this](const LoggedExpansion &use) {
        return others_.contains(use.name.getIdentifierInfo()->getName());
    });
}

// Each check gives what the other definition uses unbeknown to the tree, or nothing.
class CompilerMacros::BodyCheck {
public:
    BodyCheck(const CompilerMacros &macros, const Source &source, Range definition,
              const AstIndex &seen)
        : macros_(macros), sources_(macros.preprocessor_.getSourceManager()) {
        for (const NamedDecl *declared : seen.declarations)
            if (const auto *variable = dyn_cast<VarDecl>(declared);
                variable && variable->hasLocalStorage() && variable->getIdentifier() != nullptr)
                locals_.insert(variable->getName());
        for (const DeclRefExpr *name : seen.names)
            if (name->isNonOdrUse() != NOUR_Unevaluated && isa<VarDecl>(name->getDecl()))
                uses_.emplace(sources_.getFileLoc(name->getLocation()), identifierOf(name));
        for (Index token = definition.begin; token < definition.end; ++token)
            reached_.insert(sources_.getFileLoc(
                SourceLocation::getFromRawEncoding(source.tokens[token].location)));
    }

    [[nodiscard]] StringRef ofText(StringRef macro, SourceLocation place) const {
        const MacroText &other = macros_.others_.find(macro)->second;
        const MacroText taken = macros_.taken_.lookup(macro);
        const bool hasOwnLoop = llvm::any_of(other.names, [](StringRef word) {
            return llvm::is_contained({"for", "while", "switch"}, word);
        });
        for (const StringRef word : other.names) {
            const bool jumps = word == "return" || word == "goto" ||
                               (!hasOwnLoop && (word == "break" || word == "continue"));
            if (jumps && !taken.names.contains(word))
                return word;
            if (const StringRef local = localIn(word, place, other.assigns && !taken.assigns);
                !local.empty())
                return local;
        }
        return "";
    }

    [[nodiscard]] StringRef ofArguments(StringRef macro, const LoggedExpansion &use) const {
        const MacroText &other = macros_.others_.find(macro)->second;
        const MacroText taken = macros_.taken_.lookup(macro);
        const bool doesMore = !taken.usesArguments || (other.assigns && !taken.assigns);
        for (const clang::Token &argument : use.arguments) {
            const SourceLocation place = sources_.getFileLoc(argument.getLocation());
            if (!other.usesArguments || (!doesMore && reached_.contains(place)))
                continue;
            if (const StringRef local =
                    localIn(argument.getIdentifierInfo()->getName(), place, doesMore);
                !local.empty())
                return local;
        }
        return "";
    }

private:
    [[nodiscard]] StringRef localIn(StringRef word, SourceLocation place, bool evenIfUsed) const {
        std::set<StringRef> names;
        addExpanded(word, names);
        for (const StringRef name : names)
            if (locals_.contains(name) && (evenIfUsed || !uses_.contains({place, name})))
                return name;
        return "";
    }

    // Adds `name`, and whatever it may expand to.
    void addExpanded(StringRef name, std::set<StringRef> &names) const {
        if (!names.insert(name).second)
            return;
        for (const StringRef word : macros_.others_.lookup(name).names)
            addExpanded(word, names);
        Preprocessor &preprocessor = macros_.preprocessor_;
        const MacroInfo *macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
        if (macro == nullptr)
            return;
        bool isMember = false;
        for (const clang::Token &token : macro->tokens()) {
            const IdentifierInfo *word = token.getIdentifierInfo();
            if (word != nullptr && !isMember && macro->getParameterNum(word) < 0)
                addExpanded(word->getName(), names);
            isMember = token.isOneOf(tok::period, tok::arrow);
        }
    }

    const CompilerMacros &macros_;
    const SourceManager &sources_;
    std::set<StringRef> locals_;
    // Both by their place in the file.
    std::set<std::pair<SourceLocation, StringRef>> uses_;
    llvm::DenseSet<SourceLocation> reached_; // the tokens that came to the parser
};

std::optional<Obstacle> CompilerMacros::obstacleIn(const Source &source, Range definition,
                                                   const FunctionDecl *function) const {
    if (others_.empty())
        return std::nullopt;
    const AstIndex seen = indexAst(function);
    const SourceManager &sources = preprocessor_.getSourceManager();
    const BodyCheck check(*this, source, definition, seen);
    const auto obstacle = [](SourceLocation place, StringRef macro, StringRef used) {
        return Obstacle{toModel(place), "uses the macro " + inQuotes(macro.str()) +
                                            ", which under another compiler may use " +
                                            inQuotes(used.str())};
    };
    for (const LoggedExpansion &use : expansionsIn(source, definition)) {
        const StringRef macro = use.name.getIdentifierInfo()->getName();
        if (!others_.contains(macro))
            continue;
        const SourceLocation place = use.name.getLocation();
        for (const StringRef used :
             {check.ofText(macro, sources.getFileLoc(place)), check.ofArguments(macro, use)})
            if (!used.empty())
                return obstacle(place, macro, used);
    }
    // What is a function here may be a macro there.
    for (const DeclRefExpr *name : seen.names) {
        const StringRef macro = identifierOf(name);
        if (!others_.contains(macro))
            continue;
        if (const StringRef used = check.ofText(macro, sources.getFileLoc(name->getLocation()));
            !used.empty())
            return obstacle(name->getLocation(), macro, used);
    }
    return std::nullopt;
}

} // namespace yieldc
