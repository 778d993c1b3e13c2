#include "parse/helper_conditions.h"

#include "parse/annotations.h"
#include "parse/ast_index.h"
#include "parse/macro_text.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

using namespace clang;

namespace {

using Conditions = std::vector<const IfCondition *>;

// Only a macro that drops its arguments can hide where a pointer goes.
Conditions conditionsOnMacro(StringRef name, SourceLocation use, MacroChoices &choices,
                             MacroTextReader &texts) {
    Directives &directives = choices.directives;
    const MacroInfo *macro = directives.macroAt(name, use);
    if (macro == nullptr || macro->isObjectLike())
        return {};
    const MacroChoice choice = choices.choiceOf(name, macro, use);
    const auto mayKeep = [&](const MacroChoice::Rival &rival) {
        const MacroText &text = texts.of(*rival.variant);
        return text.mayKeepPointers || text.assigns;
    };
    if (llvm::none_of(choice.rivals, mayKeep) || texts.of(*choice.taken).mayKeepPointers)
        return {};
    // Not the choice's own list, since which can be tested depends on the coroutine's place.
    Conditions all = directives.conditionsAround(choice.taken->location);
    for (const MacroChoice::Rival &rival : choice.rivals)
        if (const IfCondition *against = directives.conditionAgainst(rival.variant->location))
            all.push_back(against);
    return all;
}

} // namespace

Conditions HelperConditions::testableAt(const FunctionDecl *called, SourceLocation place,
                                        std::size_t most) {
    Conditions testable;
    for (const unsigned number : read(called).conditions) {
        llvm::append_range(testable, choices.testableAt({numbered_[number]}, place));
        if (testable.size() == most)
            break;
    }
    return testable;
}

HelperConditions::Helper &HelperConditions::read(const FunctionDecl *called) {
    const FunctionDecl *definition = called != nullptr ? called->getDefinition() : nullptr;
    const auto [entry, isNew] = helpers_.try_emplace(definition);
    Helper &helper = entry->second;
    if (!isNew || definition == nullptr || !definition->hasBody() ||
        definition->getASTContext().getSourceManager().isInSystemHeader(definition->getLocation()))
        return helper;
    for (const IfCondition *condition : ownConditions(definition))
        helper.conditions.set(numbered_.insert(condition));
    for (const CallExpr *call : indexAst(definition).calls) {
        if (llvm::none_of(call->arguments(),
                          [](const Expr *each) { return each->getType()->isPointerType(); }))
            continue;
        Helper &callee = read(call->getDirectCallee());
        callee.callers.push_back(&helper);
        helper.conditions |= callee.conditions;
    }
    tellCallers(helper);
    return helper;
}

Conditions HelperConditions::ownConditions(const FunctionDecl *definition) {
    Directives &directives = choices.directives;
    Conditions all = directives.conditionsAround(definition->getLocation());
    // A coroutine's own branches are guarded.
    if (!isCoroutine(definition))
        llvm::append_range(all, directives.conditionsInside(definition->getSourceRange()));
    const SourceLocation end = definition->getEndLoc();
    MacroTextReader texts(directives, end);
    std::set<StringRef> met;
    for (const StringRef word : directives.wordsIn(definition->getSourceRange()))
        if (directives.usersFilesDefine(word) && met.insert(word).second)
            llvm::append_range(all, conditionsOnMacro(word, end, choices, texts));
    return all;
}

// In a recursion, they have met it unfinished.
void HelperConditions::tellCallers(Helper &finished) {
    for (std::vector<Helper *> pending{&finished}; !pending.empty();) {
        const Helper &callee = *pending.back();
        pending.pop_back();
        for (Helper *caller : callee.callers)
            if (const bool hasGrown = caller->conditions |= callee.conditions; hasGrown)
                pending.push_back(caller);
    }
}

} // namespace yieldc
