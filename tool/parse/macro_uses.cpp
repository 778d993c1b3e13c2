#include "parse/macro_uses.h"

#include "model/diagnostic.h"
#include "model/sorting.h"
#include "parse/annotations.h"
#include "parse/ast_index.h"
#include "parse/derived_types.h"
#include "parse/unseen_names.h"
#include "parse/varying_addresses.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

namespace yieldc {

using namespace clang;

namespace {

SourceLocation locationOf(const Token &token) {
    return SourceLocation::getFromRawEncoding(token.location);
}

StringRef wordOf(const clang::Token &token) {
    if (const IdentifierInfo *name = token.getIdentifierInfo())
        return name->getName();
    const char *punctuator = tok::getPunctuatorSpelling(token.getKind());
    return punctuator != nullptr ? punctuator : "0"; // one literal is as good as another
}

bool onlyDecorates(const MacroChoice &choice) {
    return choice.taken != nullptr && !choice.taken->hasParameters &&
           MacroTextReader::isDecoration(*choice.taken) &&
           (!choice.taken->words.empty() || !choice.rivals.empty()) &&
           llvm::all_of(choice.rivals, [](const MacroChoice::Rival &rival) {
               return MacroTextReader::isDecoration(*rival.variant);
           });
}

// As `likely(x)` is: every definition only tells the optimiser what to expect of its argument.
bool onlyHints(const MacroChoice &choice) {
    const auto isHint = [](const MacroVariant *variant) {
        return variant != nullptr && variant->parameters.size() == 1 &&
               llvm::all_of(variant->words, [&](StringRef word) {
                   return word == variant->parameters[0] ||
                          llvm::is_contained({"__builtin_expect", "(", ")", "!", ",", "0", "1",
                                              "!=", "true", "false"},
                                             word);
               });
    };
    return isHint(choice.taken) &&
           llvm::all_of(choice.rivals, [&](const MacroChoice::Rival &rival) {
               return rival.variant->isUndef || isHint(rival.variant);
           });
}

// A number, a string or a type's keywords. Whatever -D puts in its place will be the like.
bool isPlainValue(const MacroVariant &variant, Preprocessor &preprocessor) {
    return !variant.hasParameters && !variant.words.empty() &&
           llvm::none_of(variant.words, [&](StringRef word) {
               return isValidAsciiIdentifier(word) &&
                      !preprocessor.getIdentifierInfo(word)->isKeyword(preprocessor.getLangOpts());
           });
}

} // namespace

class MacroSurvey::InFunction {
public:
    InFunction(MacroSurvey &survey, const FunctionDecl *function)
        : survey_(survey), source_(survey.source_), sources_(survey.sources_), function_(function),
          body_(survey.map_.range(function->getBody()->getSourceRange())),
          first_(std::min(survey.map_.token(function->getOuterLocStart()), body_.begin)),
          checks_(survey.choices_, source_, survey.fileScopeStart(first_),
                  function->getIdentifier() != nullptr ? function->getName().str() : "operator"),
          texts_(survey.choices_.directives, function->getBody()->getEndLoc()) {
        findExpansions();
    }

    void checkRewritten() {
        for (const Invocation &invocation : invocations_) {
            if (!invocation.hasUnit || onlyDecorates(invocation.choice))
                continue;
            // The types of a C signature are always written from the tree.
            const bool isInSignature = invocation.token < body_.begin;
            const Index unit = source_.tokens[invocation.token].unit;
            const bool isC = !function_->getASTContext().getLangOpts().CPlusPlus;
            checks_.requireSameMacro(invocation.choice, isInSignature && isC ? none : unit);
            if (!isInSignature && differsByCompiler(invocation.choice) &&
                !onlyHints(invocation.choice))
                warn(unit, invocation.location,
                     inQuotes(invocation.choice.name.str()) +
                         " has to be written out as Clang defines it, and another compiler may "
                         "define it otherwise");
        }
        for (const LoggedPragma &pragma : survey_.log_.pragmasInMacros) {
            const Index unit = unitAt(sources_.getFileOffset(sources_.getFileLoc(pragma.location)));
            if (unit != none && body_.contains(source_.units[unit].tokens.begin) &&
                !pragma.onlyAffectsWarnings)
                warn(unit, pragma.location,
                     "this macro has to be written out expanded, which loses its _Pragma; write "
                     "the pragma outside the macro");
        }
    }

    MacroUses allowForRivals() {
        findWouldBeMacros();
        const LocalScopes scopes(survey_.map_, function_);
        InvocationContext context{
            function_->getASTContext(), scopes, texts_, survey_.coroutines_, {}};
        for (const DeclRefExpr *name : indexAst(function_).names)
            if (isa<VarDecl>(name->getDecl()) && name->isNonOdrUse() != NOUR_Unevaluated &&
                name->getDecl()->getIdentifier() != nullptr)
                context.evaluated.emplace(sources_.getFileLoc(name->getLocation()),
                                          name->getDecl()->getName());
        std::set<Index> varyingUnits; // by first token
        for (const Invocation &invocation : invocations_)
            if (mayVary(invocation) && invocation.hasUnit)
                varyingUnits.insert(invocation.token);
        for (const Invocation &invocation : invocations_) {
            const bool varies = mayVary(invocation);
            if (!varies && !(invocation.isOutermost && varyingUnits.contains(invocation.token)))
                continue;
            const InvocationEffects effects = effectsOf(invocation, context);
            if (invocation.hasUnit)
                noteNames(invocation, effects);
            if (varies)
                allowFor(invocation, effects, scopes);
        }
        checkDerivedTypes(function_, survey_.coroutines_, survey_.choices_, checks_);
        llvm::append_range(uses_.unseen, addressesTakenUnderOtherFlags(
                                             function_, survey_.map_, survey_.helpers_, checks_,
                                             survey_.clones_ ? IfUnsure::Check : IfUnsure::Keep));
        sortBy(uses_.unseen, &UnseenUse::token);
        return std::move(uses_);
    }

private:
    [[nodiscard]] Index unitAfter(Index offset) const {
        return std::ranges::upper_bound(source_.units, offset, {}, &Unit::endOffset) -
               source_.units.begin();
    }

    [[nodiscard]] Index unitAt(Index offset) const {
        const Index unit = unitAfter(offset);
        return unit < source_.units.size() && source_.units[unit].beginOffset <= offset ? unit
                                                                                        : none;
    }

    MacroChoice choiceOf(StringRef name, const MacroInfo *macro, SourceLocation use) {
        const auto [entry, isNew] = choices_.try_emplace({name, macro});
        if (isNew)
            entry->second = survey_.choices_.choiceOf(
                name, macro,
                macro == survey_.choices_.directives.macroAt(name, checks_.place())
                    ? checks_.place()
                    : sources_.getExpansionLoc(use));
        return entry->second;
    }

    void findExpansions() {
        const Index begin = source_.unitOf(survey_.map_.declarationStart(first_)).beginOffset;
        const Index end = source_.unitOf(body_.end - 1).endOffset;
        const std::vector<Expansion> &all = survey_.expansions_;
        for (auto each = std::ranges::lower_bound(all, begin, {}, &Expansion::offset);
             each != all.end() && each->offset < end; ++each) {
            const LoggedExpansion &logged = *each->logged;
            Invocation &invocation = invocations_.emplace_back();
            invocation.location = logged.name.getLocation();
            invocation.choice = choiceOf(wordOf(logged.name), logged.macro, invocation.location);
            const Unit &unit = source_.units[unitAfter(each->offset)];
            invocation.token = unit.tokens.begin;
            invocation.hasUnit = unit.beginOffset <= each->offset;
            invocation.isOutermost =
                invocation.location.isFileID() && unit.beginOffset == each->offset;
            for (const clang::Token &token : logged.arguments) {
                invocation.arguments.push_back(wordOf(token));
                invocation.places.push_back(token.getLocation());
            }
            const auto takesArguments = [](const MacroChoice::Rival &rival) {
                return rival.variant->hasParameters;
            };
            if (logged.macro->isObjectLike() && invocation.isOutermost &&
                llvm::any_of(invocation.choice.rivals, takesArguments))
                addArgumentsAt(unit.tokens.end, invocation);
        }
    }

    // For a name that takes no arguments here, but may under another definition.
    void addArgumentsAt(Index open, Invocation &invocation) const {
        const Index end = survey_.map_.is(open, "(") ? survey_.map_.skipBrackets(open) - 1 : open;
        for (Index argument = open + 1; argument < end; ++argument) {
            invocation.arguments.emplace_back(source_.tokens[argument].text);
            invocation.places.push_back(locationOf(source_.tokens[argument]));
        }
    }

    // What is a function or a variable here may be a macro under other flags.
    void findWouldBeMacros() {
        Directives &directives = survey_.choices_.directives;
        for (Index token = body_.begin; token < body_.end; ++token) {
            const StringRef name = source_.tokens[token].text;
            const SourceLocation location = locationOf(source_.tokens[token]);
            if (!directives.usersFilesDefine(name) ||
                directives.macroAt(name, sources_.getExpansionLoc(location)) != nullptr)
                continue;
            Invocation invocation;
            invocation.choice = choiceOf(name, nullptr, location);
            invocation.location = location;
            invocation.token = token;
            invocation.isOutermost = false;
            addArgumentsAt(token + 1, invocation);
            invocations_.push_back(std::move(invocation));
        }
    }

    bool differsByCompiler(const MacroChoice &choice) {
        return (choice.hasRivalByCompiler() && choice.mayDifferInGcc) ||
               (choice.taken != nullptr && choice.taken->isSystem &&
                choice.name.starts_with("__") && !choice.taken->hasParameters &&
                survey_.choices_.dependsOnCompiler(choice.name));
    }

    bool mayVary(const Invocation &invocation) {
        const MacroChoice &choice = invocation.choice;
        if (invocation.token <= body_.begin &&
            !source_.unitOf(invocation.token).tokens.contains(body_.begin))
            return false;
        const bool dropsArguments = choice.isInUsersHeader && !invocation.arguments.empty() &&
                                    !texts_.of(*choice.taken).parameters.isEvaluated;
        return (choice.variesByFlags() || !choice.rivals.empty() || dropsArguments) &&
               !onlyDecorates(choice);
    }

    // The callee may be a macro in the output, and no directive can stand in its arguments.
    [[nodiscard]] bool isInCall(Index token) const {
        Preprocessor &preprocessor = survey_.choices_.directives.preprocessor();
        for (int depth = 0; token > body_.begin; --token) {
            const StringRef word = source_.tokens[token - 1].text;
            if (depth == 0 && word == ";")
                break;
            depth += static_cast<int>(word == ")") - static_cast<int>(word == "(");
            if (depth >= 0)
                continue;
            depth = 0;
            const StringRef callee = source_.tokens[token - 2].text;
            if (isValidAsciiIdentifier(callee) &&
                !preprocessor.getIdentifierInfo(callee)->isKeyword(preprocessor.getLangOpts()))
                return true;
        }
        return false;
    }

    // In C++, anything else may end up in the arguments of a generated macro.
    [[nodiscard]] bool isStatement(const Invocation &invocation) const {
        const SourceMap &map = survey_.map_;
        const Index end = source_.unitOf(invocation.token).tokens.end;
        return invocation.hasUnit && map.startsStatement(invocation.token) &&
               (map.is(end, ";") || map.is(end - 1, ";") || map.is(end - 1, "}"));
    }

    [[nodiscard]] bool canBeMacro(const Invocation &invocation, const UnseenName &local) const {
        return local.canBeMacro && invocation.hasUnit && !isInCall(invocation.token) &&
               !local.declaration->getIdentifier()->hadMacroDefinition();
    }

    void noteNames(const Invocation &invocation, const InvocationEffects &effects) {
        const Unit &unit = source_.unitOf(invocation.token);
        VaryingInvocation &noted =
            source_.macroNotes.invocations[source_.tokens[invocation.token].unit];
        noted.quotesArguments = noted.quotesArguments || effects.quotes;
        noted.quotesOutsideAssert = noted.quotesOutsideAssert || effects.quotesOutsideAssert;
        for (const auto &[word, local] : effects.locals) {
            NameInMacro &name = noted.names[word.str()];
            name.declaration = survey_.map_.token(local.declaration->getLocation());
            name.isInMacroText = name.isInMacroText || local.isInMacroText;
            name.canBeMacro = name.canBeMacro && canBeMacro(invocation, local);
            for (std::size_t i = 0; i < invocation.arguments.size(); ++i) {
                const auto [file, offset] = sources_.getDecomposedSpellingLoc(invocation.places[i]);
                if (invocation.arguments[i] == word && !isMemberOrTag(invocation.arguments, i) &&
                    file == sources_.getMainFileID() && unit.beginOffset < offset &&
                    offset < unit.endOffset)
                    name.offsets.push_back(offset);
            }
        }
        // The body's brace stands for the function. A C++ step is a lambda, and gives its name so.
        for (const StringRef word : effects.functionNames)
            if (word != "__PRETTY_FUNCTION__")
                noted.names.try_emplace(
                    word.str(),
                    NameInMacro{body_.begin, {}, /*isInMacroText=*/true, isStatement(invocation)});
    }

    // Whether the output could fail to give the name its meaning, whatever the plan.
    [[nodiscard]] bool isBeyondPlans(const Invocation &invocation, const InvocationEffects &effects,
                                     const UnseenName &local, bool isCaptured) const {
        const auto *variable = dyn_cast<VarDecl>(local.declaration);
        const bool isAutomatic = variable != nullptr && variable->hasLocalStorage() &&
                                 !variable->getType()->isVariablyModifiedType();
        const bool isC = !function_->getASTContext().getLangOpts().CPlusPlus;
        if (!invocation.hasUnit && (local.isInMacroText || effects.quotes))
            return true;
        return isC && isCaptured && !isAutomatic;
    }

    void allowFor(const Invocation &invocation, const InvocationEffects &effects,
                  const LocalScopes &scopes) {
        const MacroChoice &choice = invocation.choice;
        const bool leavesNoTrace = !invocation.hasUnit && choice.taken != nullptr;
        bool mustBeSame = !effects.surpriseByFlags.empty() || leavesNoTrace;
        StringRef surprise = effects.surpriseByCompiler;
        std::vector<UnseenUse> unseen;
        for (const auto &[word, local] : effects.locals) {
            const bool isCaptured = scopes.isCaptured(local.declaration, invocation.token);
            const bool isBeyond = isBeyondPlans(invocation, effects, local, isCaptured);
            mustBeSame = mustBeSame || isBeyond;
            const bool canRename = canBeMacro(invocation, local) ||
                                   (!local.isInMacroText && !effects.quotes) ||
                                   function_->getASTContext().getLangOpts().CPlusPlus;
            if (local.isNews && choice.hasRivalByCompiler() && (isBeyond || !canRename) &&
                surprise.empty())
                surprise = word;
            if (!isa<VarDecl, BindingDecl>(local.declaration) || isBeyond ||
                !(local.isUsed || (isCaptured && invocation.hasUnit)))
                continue;
            UnseenUse &use = unseen.emplace_back(toModel(local.declaration->getLocation()),
                                                 invocation.token, local.effect, isCaptured);
            // A frame that holds an address can't be copied, and this one holds none as it is.
            if (use.effect == UnseenUse::Effect::KeepsAddress && survey_.clones_ &&
                !choice.hasRivalByCompiler())
                mustBeSame = true;
        }
        uses_.namesFunction = uses_.namesFunction || !effects.functionNames.empty();
        uses_.mayHideStatements = uses_.mayHideStatements || choice.hasRivalByCompiler();
        if (!surprise.empty() && !uses_.obstacle)
            uses_.obstacle = {toModel(invocation.location),
                              "uses the macro " + inQuotes(choice.name.str()) +
                                  ", which under another compiler may use " +
                                  inQuotes(surprise.str())};

        const bool hasOnlyItself =
            choice.rivals.empty() && choice.conditions.empty() && choice.isOpen;
        if (mustBeSame)
            checks_.requireSameMacro(choice);
        else if (choice.isOpen && choice.taken != nullptr &&
                 !isPlainValue(*choice.taken, survey_.choices_.directives.preprocessor()))
            checks_.requireKnownMacro(choice);
        if (!(mustBeSame || hasOnlyItself) || choice.hasRivalByCompiler())
            llvm::append_range(uses_.unseen, unseen);
    }

    void warn(Index unit, SourceLocation location, std::string message) {
        source_.macroNotes.warnings.push_back({unit, toModel(location), std::move(message)});
    }

    MacroSurvey &survey_;
    Source &source_;
    const SourceManager &sources_;
    const FunctionDecl *function_;
    Range body_;
    Index first_;
    MacroChecks checks_;
    MacroTextReader texts_;
    std::map<std::pair<StringRef, const MacroInfo *>, MacroChoice> choices_;
    std::vector<Invocation> invocations_;
    MacroUses uses_;
};

MacroSurvey::MacroSurvey(MacroChoices &choices, const PreprocessorLog &log, const SourceMap &map,
                         Source &source, const ASTContext &ast)
    : choices_(choices), log_(log), map_(map), source_(source), sources_(ast.getSourceManager()) {
    for (const LoggedExpansion &logged : log.expansions) {
        // The parts of a yc_defer are units of their own.
        const SourceLocation written = sources_.getFileLoc(logged.name.getLocation());
        if (!isYieldcName(wordOf(logged.name)))
            expansions_.push_back({sources_.getFileOffset(written), &logged});
        clones_ = clones_ || wordOf(logged.name) == "yc_clone";
    }
    sortBy(expansions_, &Expansion::offset);
    for (const Token &token : source.tokens)
        clones_ = clones_ || token.text == "yc_clone";
    readDeclarations(ast.getTranslationUnitDecl());
    std::ranges::sort(declarationStarts_);
}

void MacroSurvey::readDeclarations(const DeclContext *context) {
    for (const Decl *declaration : context->decls()) {
        if (declaration->isImplicit() || sources_.isInSystemHeader(declaration->getLocation()))
            continue;
        const auto *linkage = dyn_cast<LinkageSpecDecl>(context);
        const Index first = map_.token(declaration->getBeginLoc());
        if (first != none && (linkage != nullptr ? linkage->hasBraces() : context->isFileContext()))
            declarationStarts_.push_back(first);
        if (const auto *pattern = dyn_cast<TemplateDecl>(declaration);
            pattern != nullptr && pattern->getTemplatedDecl() != nullptr)
            declaration = pattern->getTemplatedDecl();
        const auto *function = dyn_cast<FunctionDecl>(declaration);
        if (isCoroutine(function) && function->getIdentifier() != nullptr)
            coroutines_.insert(function->getName());
        if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration))
            readDeclarations(cast<DeclContext>(declaration));
    }
}

Index MacroSurvey::fileScopeStart(Index token) const {
    const auto after = std::ranges::upper_bound(declarationStarts_, token);
    return map_.declarationStart(after == declarationStarts_.begin() ? token : *std::prev(after));
}

MacroUses MacroSurvey::ofCoroutine(const FunctionDecl *function) {
    if (map_.range(function->getBody()->getSourceRange()).empty())
        return {};
    InFunction survey(*this, function);
    survey.checkRewritten();
    return survey.allowForRivals();
}

void MacroSurvey::checkRewrittenMacros(const FunctionDecl *function) {
    InFunction(*this, function).checkRewritten();
}

} // namespace yieldc
