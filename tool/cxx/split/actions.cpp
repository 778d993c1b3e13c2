#include "cxx/split/actions.h"

namespace yieldc::cxx {

namespace {

template <class... Kinds, class Variant> bool isOneOf(const Variant &value) {
    return (std::holds_alternative<Kinds>(value) || ...);
}

void forEachIn(const Actions &actions, llvm::function_ref<void(const Action &)> visit) {
    for (const Action &each : actions) {
        visit(each);
        if (const auto *branch = std::get_if<action::Branch>(&each.what)) {
            forEachIn(branch->then, visit);
            forEachIn(branch->otherwise, visit);
        } else if (const auto *wait = std::get_if<action::WaitUntil>(&each.what)) {
            forEachIn(wait->before, visit);
        } else if (const auto *race = std::get_if<action::Race>(&each.what)) {
            for (const action::Arm &arm : race->arms)
                for (const Actions *part : {&arm.start, &arm.turn, &arm.finish})
                    forEachIn(*part, visit);
        }
    }
}

struct Describer {
    std::vector<Code> &lines;
    std::string indent;

    void say(const Code &line) const { lines.push_back(indent + line); }
    void sayAll(const Actions &actions) const {
        for (const Action &each : actions)
            std::visit(*this, each.what);
    }
    void sayUnder(const Code &head, const Actions &actions) const {
        say(head);
        Describer{lines, indent + "  "}.sayAll(actions);
    }

    void operator()(const action::Build &it) const { say("build " + it.slot + " " + it.arguments); }
    void operator()(const action::Convert &it) const {
        say("convert " + it.value + " into " + it.slot);
    }
    void operator()(const action::RunMaker &it) const {
        say("run " + it.maker + " into " + it.slot);
    }
    void operator()(const action::Unstage &it) const { say("convert " + it.stage + " if needed"); }
    void operator()(const action::Aim &it) const { say("aim " + it.element + " at " + it.place); }
    void operator()(const action::Complete &it) const { say("complete " + it.whole); }
    void operator()(const action::Destroy &it) const {
        say("destroy " + it.slot + (it.condition.empty() ? Code() : " if " + it.condition));
    }
    void operator()(const action::Evaluate &it) const { say("evaluate " + it.value); }
    void operator()(const action::SetFlag &it) const { say("set " + it.flag + " to " + it.value); }
    void operator()(const action::Branch &it) const {
        sayUnder("if " + it.condition, it.then);
        if (!it.otherwise.empty())
            sayUnder("else", it.otherwise);
    }
    void operator()(const action::Claim &it) const { say("claim " + it.what); }
    void operator()(const action::Line & /*it*/) const {}
    void operator()(const action::Yield &it) const {
        say(it.value.empty() ? "yield" : "yield " + it.value);
    }
    void operator()(const action::YieldEach &it) const { say("yield each " + it.pattern); }
    void operator()(const action::AwaitInput & /*it*/) const { say("wait for input"); }
    void operator()(const action::WaitUntil &it) const {
        sayUnder("wait until " + it.condition, it.before);
    }
    void operator()(const action::Call &it) const {
        say("call " + it.callee + "(" + withCommas({it.arguments.begin() + 1, it.arguments.end()}) +
            (it.result.empty() ? ")" : ") into " + it.result));
    }
    void operator()(const action::Delegate &it) const { say("delegate to " + it.generator); }
    void operator()(const action::Await &it) const {
        say("await " + it.awaiter + (it.result.empty() ? "" : " into " + it.result));
    }
    void operator()(const action::Race &it) const {
        for (const action::Arm &arm : it.arms) {
            sayUnder("arm of " + it.state, arm.start);
            for (const Actions *part : {&arm.turn, &arm.finish})
                Describer{lines, indent + "  "}.sayAll(*part);
        }
    }
};

} // namespace

Actions ActionList::apart(llvm::function_ref<void()> decide) {
    Actions outer = std::exchange(actions_, {});
    decide();
    return std::exchange(actions_, std::move(outer));
}

void ActionList::endTemporaries(std::size_t first) {
    for (; temporaries_.size() > first; temporaries_.pop_back())
        add(temporaries_.back());
}

void ActionList::forEach(llvm::function_ref<void(const Action &)> visit) const {
    forEachIn(actions_, visit);
}

bool ActionList::declaresObjects() const {
    return !llvm::all_of(declarations_, [](const Declaration &each) {
        return isOneOf<declaration::Alias, declaration::PartsOf>(each);
    });
}

bool ActionList::hasSlots() const {
    return llvm::any_of(declarations_,
                        [](const Declaration &each) { return isOneOf<declaration::Slot>(each); });
}

bool ActionList::suspends() const {
    bool found = false;
    forEach([&](const Action &each) {
        found = found ||
                isOneOf<action::Yield, action::YieldEach, action::AwaitInput, action::WaitUntil,
                        action::Call, action::Delegate, action::Await>(each.what);
    });
    return found;
}

std::vector<Code> describe(const ActionList &list) {
    std::vector<Code> lines;
    for (const Declaration &each : list.declarations())
        if (const auto *slot = std::get_if<declaration::Slot>(&each))
            lines.push_back("keep " + slot->name + ": " + slot->type);
    Describer{lines, {}}.sayAll(list.all());
    return lines;
}

} // namespace yieldc::cxx
