#include "cxx/link/coroutine_uses.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"

#include <llvm/ADT/StringExtras.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// The key that stands in for the address, or nothing if that serves.
std::optional<std::string> specialKey(File &file, const CoroutineUse &use) {
    const Routine &routine = *use.routine;
    if (isImported(routine) && !isAllocatedImport(file, routine) &&
        routine.function->getAccess() != AS_private &&
        routine.function->getAccess() != AS_protected)
        return std::nullopt; // its generated header has noted the key
    if (isImported(routine)) {
        auto key = importedKey(file, routine, use.name.begin);
        if (!key)
            file.error(use.location,
                       inQuotes(routine.name()) +
                           " is not defined in this file, and no other can define it");
        return key;
    }
    if (routine.isNamed && use.isHeldApart)
        return "yc::impl::held_apart<YC_KEY(" + file.text.joined(use.name) + "), " +
               valueTypes(routine) + ">::type";
    if (routine.isNamed)
        return std::nullopt;
    if (use.function == nullptr && routine.function->isTemplated() &&
        ((!routine.yielded.isNull() && routine.yielded->isDependentType()) ||
         (!routine.received.isNull() && routine.received->isDependentType())))
        file.error(use.location,
                   "a stackful template can be driven only where its arguments are known");
    return "yc::impl::stackful<YC_KEY(" + file.text.joined(use.name) + "), " +
           valueTypes(file.ast, use.function != nullptr ? use.function : routine.function,
                      routine) +
           (routine.engine == Engine::SharedStack ? ", true>" : ", false>");
}

void rewriteForm(File &file, const CoroutineUse &use) {
    if (const std::optional<std::string> key = specialKey(file, use)) {
        const std::string name = "yc::impl::known_as<void(" + *key + ")>::name";

        file.substitute(use.name, name);
        file.substitute(use.secondName, name);
    }
    // The planner has found it safe.
    if (file.text.is(use.member, "clone"))
        file.substitute({use.member, use.member + 1}, "clone_checked");
}

// Ordinary code gets a function that runs the lowered coroutine on the caller's stack.
void rewriteAddress(File &file, const CoroutineUse &use) {
    const Routine &routine = *use.routine;
    if (!routine.stackless())
        return;
    std::optional<std::string> key =
        isImported(routine) ? importedKey(file, routine, use.name.begin) : std::nullopt;
    const std::string name = file.text.joined(use.name);
    if (!isImported(routine) && use.function != nullptr &&
        (isOverloaded(use.function) || use.function->getPrimaryTemplate() != nullptr)) {
        if (const auto pointer = pointerTypeOf(use.function))
            key = "yc::impl::key_of<" + *pointer + ", &" + name + ">";
    } else if (!isImported(routine) && !isOverloaded(routine.function)) {
        key = "YC_KEY(" + name + ")";
    }
    if (!key || asInstanceMethod(routine.function) != nullptr)
        file.error(use.location, "the address of " + inQuotes(routine.name()) +
                                     " can't be taken, since it is lowered; mark it YC_STACKFUL");
    else
        file.substitute(use.name, "yc::impl::blocking<" + *key + ">::function");
}

} // namespace

void addOmittedArguments(File &file, const std::vector<OmittedArguments> &omitted) {
    for (const OmittedArguments &each : omitted) {
        const Range next{each.before, each.before + 1};
        file.substitute(next, (each.followOthers ? ", " : "") + llvm::join(each.values, ", ") +
                                  (each.precedeOthers ? ", " : "") + file.text.joined(next));
    }
}

void rewriteUses(File &file, const std::vector<CoroutineUse> &uses) {
    for (const CoroutineUse &use : uses)
        if (file.text.is(use.member, "clone") && llvm::any_of(uses, [&](const CoroutineUse &other) {
                return other.isHeldApart && other.routine == use.routine;
            }))
            file.error(use.location,
                       inQuotes(use.routine->name()) +
                           " can't be cloned, since a class holds its frame above its body");
    for (const CoroutineUse &use : uses)
        if (!use.name.empty())
            use.kind == CoroutineUse::Kind::Address ? rewriteAddress(file, use)
                                                    : rewriteForm(file, use);
}

} // namespace yieldc::cxx
