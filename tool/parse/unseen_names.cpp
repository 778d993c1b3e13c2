#include "parse/unseen_names.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

using namespace clang;

namespace {

bool holdsArray(QualType type) {
    const RecordDecl *record = type->getAsRecordDecl();
    return type->isArrayType() ||
           (record != nullptr && llvm::any_of(record->fields(), [](const FieldDecl *field) {
                return holdsArray(field->getType());
            }));
}

class EffectFinder {
public:
    EffectFinder(const Invocation &invocation, const InvocationContext &context)
        : invocation_(invocation), choice_(invocation.choice), context_(context),
          sources_(context.ast.getSourceManager()),
          arguments_(context.texts.ofArguments(invocation.arguments)) {
        function_.parameters = {.isEvaluated = true, .isWhole = true, .isPassed = true};
        function_.mayKeepPointers = function_.actsAsCall = true;
    }

    InvocationEffects find() {
        taken_ = &textOf(choice_.taken);
        for (const MacroChoice::Rival &rival : choice_.rivals)
            addRival(textOf(rival.variant), rival.isByCompiler);
        // It may be a function under other flags, or have another header.
        if (choice_.rivals.empty())
            addRival(function_, /*isByCompiler=*/false);
        addNames(*taken_, /*isRival=*/false);
        return std::move(effects_);
    }

private:
    const MacroText &textOf(const MacroVariant *variant) {
        if (variant == nullptr || variant->isUndef)
            return function_;
        MacroText &text = texts_.emplace_back(context_.texts.of(*variant, invocation_.arguments));
        // As in `#define LOG printf`, which leaves its arguments to a call.
        if (!variant->hasParameters && !invocation_.arguments.empty())
            text.parameters = function_.parameters;
        if (!variant->hasParameters && !invocation_.arguments.empty() &&
            !(variant->words.size() == 1 && onlyLooksAtArguments(variant->words[0])))
            text.mayKeepPointers = true;
        return text;
    }

    [[nodiscard]] std::set<StringRef> controlOf(const MacroText &text) const {
        std::set<StringRef> control = text.control;
        for (const auto &[name, usage] : text.names)
            if (context_.coroutines.contains(name))
                control.insert(name);
        for (const StringRef member : text.otherWords)
            if (context_.ast.getLangOpts().CPlusPlus && context_.coroutines.contains(member))
                control.insert(member);
        return control;
    }

    // Then a suspension in an argument can be moved before the invocation under either. A C++
    // rewrite also goes by the callee's parameters, which may differ.
    [[nodiscard]] bool bothActAsCalls(const MacroText &rival) const {
        return rival.actsAsCall && taken_->actsAsCall && !choice_.isOpen &&
               !context_.ast.getLangOpts().CPlusPlus;
    }

    [[nodiscard]] StringRef surpriseOf(const MacroText &rival, bool isByCompiler) const {
        const std::set<StringRef> own = controlOf(*taken_), other = controlOf(rival);
        std::vector<StringRef> different;
        std::ranges::set_difference(other, own, std::back_inserter(different));
        std::ranges::set_difference(own, other, std::back_inserter(different));
        if (isByCompiler)
            std::erase(different, "##"); // such as to name a built-in function
        if (!different.empty())
            return different.front();
        // Where the compiler decides, the definitions are meant to do the same.
        const bool treatsArgumentsAlike =
            isByCompiler ? rival.parameters.isEvaluated == taken_->parameters.isEvaluated
                         : bothActAsCalls(rival);
        if (std::set<StringRef> inArguments = controlOf(arguments_);
            inArguments.erase("##"), !inArguments.empty() && !treatsArgumentsAlike)
            return *inArguments.begin();
        return isByCompiler || own.empty() ? "" : *own.begin();
    }

    [[nodiscard]] bool isEvaluatedInTree(StringRef name) const {
        const auto isAt = [&](SourceLocation place) {
            return context_.evaluated.contains({sources_.getFileLoc(place), name});
        };
        bool isWritten = false;
        for (const auto &[word, place] : llvm::zip(invocation_.arguments, invocation_.places)) {
            if (word == name && !isAt(place))
                return false;
            isWritten = isWritten || word == name;
        }
        return isWritten || isAt(invocation_.location) || llvm::any_of(invocation_.places, isAt);
    }

    [[nodiscard]] UnseenUse::Effect effectOn(const NamedDecl *declaration, MacroText::Usage usage,
                                             const MacroText &rival) const {
        const auto *value = dyn_cast<ValueDecl>(declaration);
        if (value == nullptr)
            return UnseenUse::Effect::Reads;
        const QualType type = value->getType();
        const ArrayType *array = type->getAsArrayTypeUnsafe();
        const bool decays = array != nullptr ? usage.isWhole || holdsArray(array->getElementType())
                                             : holdsArray(type);
        const bool binds = context_.ast.getLangOpts().CPlusPlus && usage.isPassed;
        const bool assigns = rival.assigns || arguments_.assigns;
        const bool calls = rival.mayKeepPointers || arguments_.mayKeepPointers;
        if (usage.isAddressed || decays)
            return calls || assigns ? UnseenUse::Effect::KeepsAddress : UnseenUse::Effect::Modifies;
        if (binds && calls)
            return UnseenUse::Effect::KeepsAddress;
        return assigns ? UnseenUse::Effect::Modifies : UnseenUse::Effect::Reads;
    }

    // Null if the word is nothing local.
    UnseenName *localNamed(StringRef word) {
        if (llvm::is_contained({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}, word))
            effects_.functionNames.insert(word);
        const NamedDecl *declaration = context_.scopes.find(word, invocation_.token);
        if (declaration == nullptr)
            return nullptr;
        UnseenName &local = effects_.locals[word];
        local.declaration = declaration;
        return &local;
    }

    static void addUse(UnseenName &local, UnseenUse::Effect effect) {
        local.isUsed = local.isNews = true;
        local.effect = std::max(local.effect, effect);
    }

    void addRival(const MacroText &rival, bool isByCompiler) {
        StringRef &surprise = isByCompiler ? effects_.surpriseByCompiler : effects_.surpriseByFlags;
        if (surprise.empty())
            surprise = surpriseOf(rival, isByCompiler);
        const bool doesMore =
            (&rival != &function_ && rival.mayKeepPointers && !taken_->mayKeepPointers) ||
            (rival.assigns && !taken_->assigns) ||
            (rival.parameters.isAddressed && !taken_->parameters.isAddressed);
        const bool isLibrarys = choice_.taken != nullptr && choice_.taken->isSystem;
        StringRef news;
        const auto add = [&](StringRef word, const MacroText::Usage &usage) {
            UnseenName *local = localNamed(word);
            const bool isInTree = isEvaluatedInTree(word) && !doesMore;
            if (local == nullptr || !usage.isEvaluated)
                return;
            if (isInTree && isByCompiler) {
                // What the tree has may be a mere `(void)x`.
                local->isUsed = local->isUsed || !taken_->assigns;
                return;
            }
            // Even a read matters where the tree has a write, which the rival may not make.
            const bool isKnown = isInTree && (isLibrarys || &rival == &function_);
            addUse(*local,
                   isKnown ? UnseenUse::Effect::Reads : effectOn(local->declaration, usage, rival));
            news = word;
        };
        for (const auto &[word, usage] : rival.names)
            if (!rival.otherWords.contains(word) || !isByCompiler)
                add(word, usage);
        for (auto [word, usage] : arguments_.names) {
            usage.isEvaluated =
                usage.isEvaluated && (rival.parameters.isEvaluated || !isByCompiler);
            usage.isAddressed = usage.isAddressed || rival.parameters.isAddressed;
            if (rival.parameters.isEvaluated)
                add(word, usage);
            else if (UnseenName *local = localNamed(word); local != nullptr && taken_->assigns)
                addUse(*local, UnseenUse::Effect::Reads);
        }
        if (taken_->assigns)
            for (const auto &[word, usage] : taken_->names)
                if (UnseenName *local = localNamed(word); local && !rival.names.contains(word))
                    addUse(*local, UnseenUse::Effect::Reads);
        addNames(rival, /*isRival=*/true);
        // A use is counted where the invocation starts, which is not enough for a loop's head.
        const bool isOutOfReach = !rival.isSelfContained || !invocation_.hasUnit;
        if (isByCompiler && surprise.empty() && isOutOfReach)
            surprise = news;
    }

    // Notes how the locals could be renamed.
    void addNames(const MacroText &text, bool isRival) {
        effects_.quotes = effects_.quotes || text.quotes || arguments_.quotes;
        effects_.quotesOutsideAssert = effects_.quotesOutsideAssert || text.quotesOutsideAssert ||
                                       arguments_.quotesOutsideAssert;
        for (const auto &[word, usage] : text.names)
            if (UnseenName *local = localNamed(word); local && !text.otherWords.contains(word))
                local->isInMacroText = true;
        for (const auto &[word, usage] : arguments_.names)
            if (UnseenName *local = localNamed(word))
                local->isInMacroText = local->isInMacroText || usage.isInInnerMacro;
        if (isRival)
            return;
        texts_.push_back(arguments_);
        for (auto &[word, local] : effects_.locals)
            for (const MacroText &each : texts_)
                local.canBeMacro = local.canBeMacro && !each.otherWords.contains(word) &&
                                   !each.quotesAfterExpanding;
    }

    const Invocation &invocation_;
    const MacroChoice &choice_;
    const InvocationContext &context_;
    const SourceManager &sources_;
    const MacroText arguments_;
    MacroText function_; // what a function of that name would do
    const MacroText *taken_ = nullptr;
    std::deque<MacroText> texts_;
    InvocationEffects effects_;
};

} // namespace

InvocationEffects effectsOf(const Invocation &invocation, const InvocationContext &context) {
    return EffectFinder(invocation, context).find();
}

} // namespace yieldc
