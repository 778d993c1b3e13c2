#include "c/lower/layout.h"

#include "c/lower/overlay.h"
#include "model/sorting.h"

#include <map>

namespace yieldc {
namespace {

// C++ files include the generated header too.
NameSet cxxKeywords() {
    return {"alignas",
            "alignof",
            "and",
            "and_eq",
            "asm",
            "bitand",
            "bitor",
            "bool",
            "catch",
            "char8_t",
            "char16_t",
            "char32_t",
            "class",
            "co_await",
            "co_return",
            "co_yield",
            "compl",
            "concept",
            "const_cast",
            "consteval",
            "constexpr",
            "constinit",
            "decltype",
            "delete",
            "dynamic_cast",
            "explicit",
            "export",
            "false",
            "friend",
            "mutable",
            "namespace",
            "new",
            "noexcept",
            "not",
            "not_eq",
            "nullptr",
            "operator",
            "or",
            "or_eq",
            "private",
            "protected",
            "public",
            "reinterpret_cast",
            "requires",
            "static_assert",
            "static_cast",
            "template",
            "this",
            "thread_local",
            "throw",
            "true",
            "try",
            "typeid",
            "typename",
            "using",
            "virtual",
            "wchar_t",
            "xor",
            "xor_eq"};
}

constexpr std::uint64_t pointerBytes = 8; // only a guide, like every size here
constexpr Interval always{0, none - 1};
constexpr std::uint64_t spareShare = 16;
constexpr std::uint64_t spareBytes = 32;
constexpr std::uint64_t mostNearBytes = 64;

std::size_t countCallees(const Member &member) {
    std::size_t count = member.calls.empty() ? 0 : 1;
    for (const Member &inner : member.members)
        count += countCallees(inner);
    return count;
}

// An instruction that reaches a member is shorter if the offset is small.
void putLargeMembersLast(Member &root) {
    sortBy(root.members,
           [](const Member &member) { return member.bytes > mostNearBytes ? member.bytes : 0; });
}

class LayoutBuilder {
public:
    LayoutBuilder(const Program &program, const Plans &plans, Layout &layout)
        : program_(program), plans_(plans), layout_(layout),
          names_(program.takenNames, cxxKeywords()) {}

    std::string addFixed(const std::string &wish, std::uint64_t bytes, std::uint64_t align) {
        layout_.root.members.push_back({names_.fresh(wish), none, false, {}, bytes, align, {}});
        return layout_.root.members.back().name;
    }

    void add(Field::Kind kind, Index id, const std::string &wish, const Type &type,
             Interval interval, bool isObject) {
        FieldUse use{interval, type.bytes, type.align, static_cast<Index>(parts_.size()), none};
        // Clang saw only a stand-in for each frame.
        for (const Index frame : type.fitsRegister ? std::set<Index>() : type.needs.frames) {
            use.bytes += plans_[frame].frame.root.bytes;
            use.align = std::max(use.align, plans_[frame].frame.root.align);
        }
        uses_.push_back(use);
        layout_.holdsFlexibleArray |= type.hasFlexibleArray;
        parts_.push_back({kind, id, wish.empty() ? "unnamed" : wish, isObject});
    }

    void addCall(Index call, Index callee, Interval interval) {
        const auto [entry, isNew] = callees_.try_emplace(callee, parts_.size());
        const Plan &plan = plans_[callee];
        if (isNew)
            parts_.push_back(
                {Field::Kind::Callee, callee, program_.coroutines[callee].name, plan.holdsObjects});
        uses_.push_back(
            {interval, plan.frame.root.bytes, plan.frame.root.align, entry->second, call});
    }

    // Arms run side by side, so each has a frame of its own even if they call the same coroutine.
    void addArms(const Plan &plan) {
        for (Index id = 0; id < plan.arms.size(); ++id) {
            const Arm &arm = plan.arms[id];
            if (arm.callee == none || arm.allocates)
                continue;
            const Member &frame = plans_[arm.callee].frame.root;
            uses_.push_back({plan.stackless() ? plan.flow.scopes[arm.scope] : always, frame.bytes,
                             frame.align, static_cast<Index>(parts_.size()), none});
            parts_.push_back({Field::Kind::Callee, arm.callee, program_.coroutines[arm.callee].name,
                              plans_[arm.callee].holdsObjects, id});
        }
    }

    // For size, calls can share their wait if they share a frame. That is worth a few more bytes.
    void finish(Goal goal = Goal::Speed) {
        Member apart = layout_.root;
        overlay(uses_, layout_.root);
        measure(layout_.root, 1);
        if (goal == Goal::Size) {
            overlayApart(std::move(uses_), apart);
            measure(apart, 1);
            const std::uint64_t bytes = layout_.root.bytes;
            if (countCallees(apart) < countCallees(layout_.root) &&
                apart.bytes <= bytes + (bytes / spareShare) + spareBytes)
                layout_.root = std::move(apart);
            putLargeMembersLast(layout_.root);
        }
        name(layout_.root, "", false);
    }

private:
    struct UnnamedField {
        Field::Kind kind = Field::Kind::Variable;
        Index id = none;
        std::string wish;
        bool isObject = false;
        Index arm = none;
    };

    [[nodiscard]] bool holdsObject(const Member &member) const {
        return member.field != none
                   ? parts_[member.field].isObject
                   : std::ranges::any_of(member.members, [this](const Member &inner) {
                         return holdsObject(inner);
                     });
    }

    // Turns each member's part into a field.
    void name(Member &aggregate, const std::string &prefix, bool overlaid) {
        for (Member &member : aggregate.members) {
            if (member.field != none) {
                const UnnamedField &part = parts_[member.field];
                member.name = names_.fresh(part.wish);
                member.field = layout_.fields.size();
                if (part.kind == Field::Kind::Result)
                    layout_.resultField = member.field;
                const bool isSeen = part.kind == Field::Kind::Callee && !isOpaque(plans_[part.id]);
                layout_.memberCount += 1 + (isSeen ? plans_[part.id].frame.memberCount : 0);
                layout_.holdsFlexibleArray |=
                    part.kind == Field::Kind::Callee && plans_[part.id].frame.holdsFlexibleArray;
                layout_.fields.push_back(
                    {part.kind, part.id, prefix + member.name, overlaid, part.arm});
            } else if (!member.members.empty()) {
                member.name = names_.fresh(member.isUnion ? "shared" : "part");
                name(member, prefix + member.name + ".",
                     overlaid || (member.isUnion && holdsObject(member)));
            }
        }
    }

    const Program &program_;
    const Plans &plans_;
    Layout &layout_;
    Names names_;
    std::vector<UnnamedField> parts_;
    std::vector<FieldUse> uses_;
    std::map<Index, Index> callees_; // to their parts
};

void addVariables(const Body &body, const Plan &plan, LayoutBuilder &builder) {
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        const Storage &storage = plan.storage[id];
        if (storage.home != Home::Local)
            builder.add(Field::Kind::Variable, id, variable.name, body.types[variable.type],
                        plan.stackless() ? storage.interval : always, storage.home == Home::Frame);
    }
    builder.addArms(plan);
}

void noteFields(const Layout &layout, const Member &member, Plan &plan) {
    for (const Index call : member.calls)
        plan.suspensions[call].calleeField = member.field;
    if (member.field != none && layout.fields[member.field].kind == Field::Kind::Variable)
        plan.storage[layout.fields[member.field].id].field = member.field;
    if (member.field != none && layout.fields[member.field].arm != none)
        plan.arms[layout.fields[member.field].arm].field = member.field;
    for (const Member &inner : member.members)
        noteFields(layout, inner, plan);
}

void addDriversParts(const Coroutine &coroutine, Plan &plan, LayoutBuilder &builder) {
    if (coroutine.received) {
        plan.frame.inbox = builder.addFixed("inbox", 2, 1);
        plan.frame.input =
            builder.addFixed("input", coroutine.received->bytes, coroutine.received->align);
    }
    if (plan.hasChain && plan.stackless()) // a fiber keeps its callees and its error itself
        plan.frame.chain = builder.addFixed("chain", 2 * pointerBytes, pointerBytes);
    if (plan.saved && !plan.saved->refusal)
        plan.frame.activity = builder.addFixed("activity", 1, 1);
}

void layOutLocals(const Program &program, const Body &body, const Plans &plans, Plan &plan) {
    const bool hasField = std::ranges::any_of(body.variables, &Variable::needsField);
    if (body.cleanups.empty() && !hasField)
        return;
    LayoutBuilder builder(program, plans, plan.locals);
    plan.locals.state = builder.addFixed("state", sizeof(int), sizeof(int));
    if (!body.cleanups.empty())
        plan.locals.guard = builder.addFixed("guard", 3 * pointerBytes, pointerBytes);
    addVariables(body, plan, builder);
    builder.finish();
    noteFields(plan.locals, plan.locals.root, plan);
}

} // namespace

void layOut(const Program &program, Index index, Plans &plans) {
    const Coroutine &coroutine = program.coroutines[index];
    Plan &plan = plans[index];
    LayoutBuilder builder(program, plans, plan.frame);
    plan.frame.state = builder.addFixed("state", plan.stateBytes, plan.stateBytes);
    if (plan.stackless()) {
        addVariables(*coroutine.body, plan, builder);
        for (Index call = 0; call < plan.suspensions.size(); ++call)
            if (const Suspension &each = plan.suspensions[call];
                each.callee != none && !each.allocates)
                builder.addCall(call, each.callee, plan.flow.suspensions[call]);
    } else {
        plan.frame.fiber = builder.addFixed("fiber", pointerBytes, pointerBytes);
        for (Index id = 0; id < coroutine.parameters.size(); ++id)
            builder.add(Field::Kind::Variable, id, coroutine.parameters[id].name,
                        coroutine.parameters[id].type, always, false);
    }
    if (coroutine.result)
        builder.add(Field::Kind::Result, none, "result", *coroutine.result,
                    plan.stackless() ? plan.flow.result : always, false);
    if (plan.driven)
        addDriversParts(coroutine, plan, builder);
    builder.finish(plan.stackless() ? plan.goal : Goal::Speed);
    if (plan.stackless())
        noteFields(plan.frame, plan.frame.root, plan);
    else
        layOutLocals(program, *coroutine.body, plans, plan);
}

} // namespace yieldc
