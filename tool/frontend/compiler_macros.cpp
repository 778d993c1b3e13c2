#include "frontend/compiler_macros.h"

#include "frontend/context.h"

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
            directives.back().emplace_back(lexer.getBufferLocation() - token.getLength(),
                                           token.getLength());
        }
    }
    return directives;
}

void addDefinitions(const Preprocessor &preprocessor, const Recording &recording, FileID file,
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
            llvm::append_range(conditions, llvm::drop_begin(words));
        } else if (keyword == "endif" && !starts.empty()) {
            conditions.resize(starts.back());
            starts.pop_back();
        } else if (keyword == "define" && words.size() > 1) {
            const SourceLocation name = sources.getComposedLoc(file, words[1].data() - text.data());
            definitions.push_back({Words(words.begin() + 1, words.end()), *words[1].end() == '(',
                                   !recording.definitions.contains(name), conditions});
        }
    }
}

MacroText textOf(const Definition &definition) {
    const Words &words = definition.words;
    const auto body = definition.hasParameters ? llvm::find(words, ")") : words.begin();
    MacroText text;
    int unevaluated = 0; // brackets that are open behind sizeof or typeof
    for (auto word = body; word != words.end() && std::next(word) != words.end(); ++word) {
        const StringRef before = word->trim('_'), next = *std::next(word);
        if (next == "(" && (unevaluated > 0 || before == "sizeof" || before == "typeof"))
            ++unevaluated;
        else if (unevaluated > 0)
            unevaluated -= next == ")" ? 1 : 0;
        else if (!isValidAsciiIdentifier(next) || llvm::is_contained({"#", ".", "->"}, *word))
            continue;
        else if (next == "__VA_ARGS__" || std::find(words.begin(), body, next) != body)
            text.usesArguments = true;
        else
            text.names.insert(next);
    }
    return text;
}

} // namespace

CompilerMacros::CompilerMacros(Preprocessor &preprocessor, const Recording &recording)
    : preprocessor_(preprocessor), recording_(recording) {
    std::vector<Definition> definitions;
    for (const FileID file : recording.usersFiles)
        addDefinitions(preprocessor, recording, file, definitions);

    const llvm::Regex identity("^__(GNUC|clang|llvm|TINYC|SANITIZE_|"
                               "has_(feature|extension|builtin|attribute|c_attribute))");
    std::set<StringRef> dependent; // such as GCC_VERSION, or HAVE_X under a test of that
    const auto varies = [&](StringRef word) {
        return dependent.contains(word) || (word.starts_with("__") && identity.match(word));
    };
    for (bool grew = true; grew;) {
        grew = false;
        for (const Definition &each : definitions)
            if (llvm::any_of(each.conditions, varies) || llvm::any_of(each.words, varies))
                grew = dependent.insert(each.words.front()).second || grew;
    }
    for (const Definition &each : definitions) {
        if (!each.isSkipped || llvm::none_of(each.conditions, varies))
            continue;
        MacroText text = textOf(each);
        MacroText &all = others_[each.words.front()];
        all.names.merge(text.names);
        all.usesArguments = all.usesArguments || text.usesArguments;
    }
}

// Adds `name`, and whatever it would expand to.
void CompilerMacros::addExpanded(StringRef name, std::set<StringRef> &names) const {
    if (!names.insert(name).second)
        return;
    const auto identifier = preprocessor_.getIdentifierTable().find(name);
    const MacroInfo *macro = identifier == preprocessor_.getIdentifierTable().end()
                                 ? nullptr
                                 : preprocessor_.getMacroInfo(identifier->second);
    if (macro == nullptr)
        return;
    for (const clang::Token &token : macro->tokens())
        if (const IdentifierInfo *word = token.getIdentifierInfo();
            word != nullptr && macro->getParameterNum(word) < 0)
            addExpanded(word->getName(), names);
}

std::optional<Obstacle> CompilerMacros::obstacleIn(const FunctionDecl *function,
                                                   const Sightings &seen) const {
    const SourceManager &sources = preprocessor_.getSourceManager();
    std::set<StringRef> locals;
    std::set<std::pair<SourceLocation, StringRef>> known; // each use, by its place in the file
    for (const NamedDecl *declared : seen.declarations) {
        if (const auto *variable = dyn_cast<VarDecl>(declared);
            variable && variable->hasLocalStorage())
            locals.insert(variable->getName());
        if (declared->getIdentifier() != nullptr)
            known.emplace(sources.getFileLoc(declared->getLocation()), declared->getName());
    }
    for (const DeclRefExpr *name : seen.names)
        if (name->isNonOdrUse() != NOUR_Unevaluated && isa<VarDecl>(name->getDecl()))
            known.emplace(sources.getFileLoc(name->getLocation()), name->getDecl()->getName());

    const auto unknownUse = [&](StringRef word, SourceLocation place) -> std::optional<StringRef> {
        std::set<StringRef> names;
        addExpanded(word, names);
        for (const StringRef name : names)
            if (locals.contains(name) && !known.contains({place, name}))
                return name;
        return std::nullopt;
    };
    const CharSourceRange body = sources.getExpansionRange(function->getSourceRange());
    const auto outermost = [&](const RecordedExpansion &each) {
        return sources.getExpansionLoc(each.name.getLocation());
    };
    for (auto use = std::ranges::lower_bound(recording_.expansions, body.getBegin(), {}, outermost);
         use != recording_.expansions.end() && !(body.getEnd() < outermost(*use)); ++use) {
        const StringRef macro = use->name.getIdentifierInfo()->getName();
        const auto other = others_.find(macro);
        if (other == others_.end())
            continue;
        const auto obstacle = [&](StringRef name) {
            return Obstacle{toModel(use->name.getLocation()),
                            "uses the macro " + inQuotes(macro.str()) +
                                ", which under another compiler may use " + inQuotes(name.str())};
        };
        std::set<StringRef> present;
        addExpanded(macro, present);
        for (const StringRef word : other->second.names) {
            if (llvm::is_contained({"return", "goto"}, word) && !present.contains(word))
                return obstacle(word);
            if (const auto name = unknownUse(word, sources.getFileLoc(use->name.getLocation())))
                return obstacle(*name);
        }
        if (!other->second.usesArguments)
            continue;
        for (const clang::Token &argument : use->arguments)
            if (const auto name = unknownUse(argument.getIdentifierInfo()->getName(),
                                             sources.getFileLoc(argument.getLocation())))
                return obstacle(*name);
    }
    return std::nullopt;
}

} // namespace yieldc
