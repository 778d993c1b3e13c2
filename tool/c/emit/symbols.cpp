#include "c/emit/symbols.h"

#include "c/emit/races.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace yieldc {
namespace {

const std::string &wordFor(Symbol symbol) {
    static const std::map<Symbol, std::string> words{
        {Symbol::Put, "put"},          {Symbol::Get, "get"},
        {Symbol::Step, "step"},        {Symbol::Start, "start"},
        {Symbol::Enter, "enter"},      {Symbol::Outcome, "outcome"},
        {Symbol::Cancel, "cancel"},    {Symbol::Args, "args"},
        {Symbol::Run, "run"},          {Symbol::Init, "init"},
        {Symbol::Next, "next"},        {Symbol::Send, "send"},
        {Symbol::Close, "close"},      {Symbol::Result, "result"},
        {Symbol::Destroy, "destroy"},  {Symbol::Clone, "clone"},
        {Symbol::StepAny, "any_step"}, {Symbol::CancelAny, "any_cancel"},
        {Symbol::NextAny, "any_next"}, {Symbol::DestroyAny, "any_destroy"},
        {Symbol::Type, "type"},        {Symbol::HandleOf, "handle_of"},
        {Symbol::New, "new"},          {Symbol::Call, "call"},
        {Symbol::Await, "await"},      {Symbol::Checks, "checks"},
        {Symbol::Unwind, "unwind"},    {Symbol::Entry, "entry"},
        {Symbol::Abandon, "abandon"},  {Symbol::Returned, "returned"},
        {Symbol::Name, "name"},        {Symbol::Locals, "locals"}};
    return words.at(symbol);
}

std::string hashOf(const std::string &text) {
    return llvm::utohexstr(static_cast<std::uint32_t>(llvm::xxh3_64bits(text)), /*LowerCase=*/true,
                           8);
}

// Clang names an unnamed struct by its file and line, which are no part of a layout.
std::string describe(const Type &type) {
    return type.canonicalName.substr(0, type.canonicalName.find(" at ")) + " " +
           std::to_string(type.bytes) + " " + std::to_string(type.align) + ";";
}

const std::map<Form, Symbol> &symbolsOfForms() {
    static const std::map<Form, Symbol> symbols{
        {Form::Init, Symbol::Init},        {Form::Next, Symbol::Next},
        {Form::Send, Symbol::Send},        {Form::Close, Symbol::Close},
        {Form::Result, Symbol::Result},    {Form::Destroy, Symbol::Destroy},
        {Form::Clone, Symbol::Clone},      {Form::New, Symbol::New},
        {Form::HandleOf, Symbol::HandleOf}};
    return symbols;
}

bool isForm(Symbol symbol) {
    return std::ranges::any_of(symbolsOfForms(),
                               [=](auto entry) { return entry.second == symbol; });
}

} // namespace

std::optional<Symbol> symbolFor(Form form) {
    if (form == Form::Address)
        return Symbol::Await;
    const auto found = symbolsOfForms().find(form);
    return found == symbolsOfForms().end() ? std::nullopt : std::optional(found->second);
}

Symbols::Symbols(const Program &program, const Plans &plans, const Options &options)
    : program_(program), plans_(plans), hasHeader_(options.header != HeaderPolicy::None),
      isForSdcc_(!options.compiler.passesStructs), names_(program.takenNames, program.fileNames) {
    std::string exported;
    for (Index index = 0; index < plans.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        if (!coroutine.body)
            continue;
        wantForCalls(index);
        if (coroutine.variadic)
            continue;
        if (coroutine.reached.fromElsewhere)
            for (const Symbol symbol : {Symbol::Type, Symbol::Args})
                want(index, symbol);
        if (plans[index].calledByPointer)
            want(index, Symbol::Await);
        if (coroutine.exported)
            exported += coroutine.name + " ";
        if (!isForSdcc_ && (coroutine.exported || program.isHeader))
            want(index, Symbol::New);
        if (program.isHeader || isShared(index))
            for (const Symbol symbol : frameInterface(index))
                want(index, symbol);
    }
    for (const Use &use : program.uses) {
        const bool isDirect =
            use.form == Form::Address &&
            keepsItsAddress(program.coroutines[use.coroutine], plans[use.coroutine]);
        if (const std::optional<Symbol> symbol = symbolFor(use.form); symbol && !isDirect)
            want(use.coroutine, *symbol);
    }
    fileHash_ = hashOf(exported);
}

void Symbols::wantForCalls(Index caller) {
    const Plan &plan = plans_[caller];
    for (const Arm &arm : plan.arms)
        for (const Symbol symbol : symbolsOf(arm))
            want(arm.callee, symbol);
    for (const Suspension &suspension : plan.suspensions) {
        const Index callee = suspension.callee;
        if (suspension.kind == Suspension::Kind::Value)
            want(caller, Symbol::Put);
        if (suspension.kind == Suspension::Kind::Input)
            want(caller, Symbol::Get);
        if (suspension.kind == Suspension::Kind::Restart)
            want(caller, Symbol::Args);
        if (const Index target = targetOfPointer(suspension, caller);
            target != none && !keepsItsAddress(program_.coroutines[target], plans_[target]))
            want(target, Symbol::Await);
        if (callee == none)
            continue;
        if (suspension.allocates) {
            want(callee, suspension.starts ? Symbol::Enter : Symbol::Call);
        } else if (plan.stackless()) {
            for (const Symbol symbol : {Symbol::Args, Symbol::Step, Symbol::Cancel})
                want(callee, symbol);
        } else if (!runsOnFiber(program_.coroutines[callee], plans_[callee])) {
            want(callee, Symbol::Await);
        }
    }
}

void Symbols::want(Index coroutine, Symbol symbol) {
    const Plan &plan = plans_[coroutine];
    const bool hasNothingToDo =
        (symbol == Symbol::Cancel || symbol == Symbol::CancelAny) && !plan.needsCancel;
    const bool isUndriven =
        (symbol == Symbol::NextAny || symbol == Symbol::DestroyAny) && !plan.driven;
    if (hasNothingToDo || isUndriven || !wanted_.emplace(coroutine, symbol).second)
        return;
    static const std::map<Symbol, std::vector<Symbol>> uses{
        {Symbol::Init, {Symbol::Args}},
        {Symbol::Next, {Symbol::Step}},
        {Symbol::Destroy, {Symbol::Cancel}},
        {Symbol::StepAny, {Symbol::Step}},
        {Symbol::CancelAny, {Symbol::Cancel}},
        {Symbol::NextAny, {Symbol::Next}},
        {Symbol::DestroyAny, {Symbol::Destroy}},
        {Symbol::Type, {Symbol::StepAny, Symbol::CancelAny, Symbol::NextAny, Symbol::DestroyAny}},
        {Symbol::HandleOf, {Symbol::Type}},
        {Symbol::New, {Symbol::Type, Symbol::Args}},
        {Symbol::Call, {Symbol::Type, Symbol::Args}},
        {Symbol::Enter, {Symbol::Call}},
        {Symbol::Await, {Symbol::Type, Symbol::Args}}};
    if (const auto found = uses.find(symbol); found != uses.end())
        for (const Symbol used : found->second)
            want(coroutine, used);
    if (symbol == Symbol::Next && plan.hasChain)
        want(coroutine, Symbol::StepAny);
    if (symbol == Symbol::Next && !plan.streaming.empty())
        for (const Symbol used : {Symbol::Run, Symbol::Type})
            want(coroutine, used);
}

bool Symbols::isWanted(Index coroutine, Symbol symbol) const {
    return wanted_.contains({coroutine, symbol});
}

std::vector<Symbol> Symbols::frameInterface(Index index) const {
    const Coroutine &coroutine = program_.coroutines[index];
    std::vector<Symbol> symbols{Symbol::Init, Symbol::Next, Symbol::Destroy, Symbol::HandleOf,
                                Symbol::Step};
    if (isForSdcc_)
        std::erase(symbols, Symbol::HandleOf);
    if (plans_[index].needsCancel)
        symbols.push_back(Symbol::Cancel);
    if (plans_[index].hasStart)
        symbols.push_back(Symbol::Start);
    if (coroutine.received)
        symbols.insert(symbols.end(), {Symbol::Send, Symbol::Close});
    if (coroutine.result)
        symbols.push_back(Symbol::Result);
    if (!plans_[index].cloneObstacle)
        symbols.push_back(Symbol::Clone);
    return symbols;
}

bool Symbols::isShared(Index index) const {
    const Coroutine &coroutine = program_.coroutines[index];
    return hasHeader_ && coroutine.body && coroutine.exported && !coroutine.variadic;
}

const std::string &Symbols::name(Index index, Symbol symbol) {
    const auto [entry, isNew] = given_.try_emplace({index, symbol});
    if (isNew) {
        const Coroutine &coroutine = program_.coroutines[index];
        const std::string wish =
            "yc_" + wordFor(symbol) + "_" + (isForm(symbol) ? coroutine.name : coroutine.stem());
        // Other files, and the macros of the driver forms, must be able to work the name out.
        const bool isLinked = symbol == Symbol::Step || symbol == Symbol::Start ||
                              symbol == Symbol::Cancel || symbol == Symbol::Args ||
                              symbol == Symbol::Type;
        const bool isSeen = coroutine.isLinked() || coroutine.provided || program_.isHeader;
        entry->second = isForm(symbol) || symbol == Symbol::Outcome || (isLinked && isSeen)
                            ? wish
                            : names_.fresh(wish);
    }
    return entry->second;
}

const std::string &Symbols::cleanupName(Index coroutine, Index cleanup) {
    const auto [entry, isNew] = cleanups_.try_emplace({coroutine, cleanup});
    if (isNew)
        entry->second = names_.fresh("yc_cleanup_" + program_.coroutines[coroutine].name);
    return entry->second;
}

// Two generated headers may each embed a static coroutine of one name.
std::string Symbols::frameTag(Index index) const {
    const Coroutine &coroutine = program_.coroutines[index];
    const bool isPrivate =
        hasHeader_ && coroutine.body && !coroutine.isLinked() && !program_.isHeader;
    return "yc_frame_" + coroutine.stem() + (isPrivate ? "_" + fileHash_ : "");
}

const std::string &Symbols::layoutHash(Index index) {
    if (const auto found = hashes_.find(index); found != hashes_.end())
        return found->second;
    const Coroutine &coroutine = program_.coroutines[index];
    const Plan &plan = plans_[index];
    std::string text = std::to_string(plan.frame.root.bytes) +
                       (plan.needsCancel ? " cancels " : " ") + std::to_string(plan.doneState) +
                       " ";
    for (const Member &member : plan.frame.root.members)
        text += member.name + " " + std::to_string(member.bytes) + ";";
    for (const auto *type : {&coroutine.result, &coroutine.yielded, &coroutine.received})
        text += *type ? describe(**type) : ";";
    for (const Parameter &parameter : coroutine.parameters)
        text += describe(parameter.type);
    for (const Field &field : plan.frame.fields) {
        text += field.path + " ";
        if (field.kind == Field::Kind::Callee)
            text += layoutHash(field.id);
        else if (field.kind == Field::Kind::Variable)
            text += describe(coroutine.body->types[coroutine.body->variables[field.id].type]);
        if (field.kind == Field::Kind::Variable && plan.stackless() &&
            plan.storage[field.id].passedIn)
            text += "argument " + std::to_string(field.id) + ";";
        if (field.kind == Field::Kind::Variable && plan.stackless() &&
            plan.storage[field.id].hasGap)
            text += "gap;";
    }
    return hashes_[index] = hashOf(text);
}

std::string Symbols::sharedName(Index coroutine, Symbol symbol) {
    return name(coroutine, symbol) + "_" + layoutHash(coroutine);
}

std::string Symbols::local(const std::string &wish) const {
    return Names(program_.takenNames).fresh(wish);
}

} // namespace yieldc
