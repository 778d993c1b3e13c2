#include "cxx/rewrite/action_printer.h"

namespace yieldc::cxx {

namespace {

Code alias(const std::string &name, const Code &type) {
    return "using " + name + " = " + type + "; ";
}

// `return` converts as an initialiser does, whatever the two types turn out to be.
Code converter(const Step &step, const action::Convert &conversion) {
    return step.captures(conversion.value) + "() -> typename decltype(" + conversion.slot +
           ")::unqualified { return " + conversion.value + "; }";
}

action::Build asBuild(const Step &step, const action::Convert &conversion) {
    return copyInto(conversion.slot, "{" + converter(step, conversion) + "()}");
}

struct DeclarationPrinter {
    Step &step;
    Code slots{};
    Code stages{}; // which refer to slots that are declared later
    std::string lastRoom{};

    void operator()(const declaration::Slot &it) {
        slots += step.declareSlot(it.kind, it.type, it.name, it.part, it.alignment);
    }
    void operator()(const declaration::Variable &it) {
        slots += step.declareLocal("YC_DECLARE_LOCAL", it.kind, it.type, it.part);
    }
    void operator()(const declaration::PartsOf &it) const { step.beginParts(it.whole); }
    void operator()(const declaration::Alias &it) { slots += alias(it.name, it.type); }
    void operator()(const declaration::Typedef &it) { slots += it.text; }
    void operator()(const declaration::Maker &it) {
        using Gives = declaration::Maker::Gives;
        slots += "auto " + it.name + " = " + step.captures(it.value) +
                 (it.gives == Gives::Copy ? "" : "() -> decltype(auto)") + " { return " +
                 (it.gives == Gives::Value ? "(" + it.value + ")" : it.value) + "; }; ";
    }
    void operator()(const declaration::CalleeReader &it) {
        slots += "YC_CALLEE_READER(" + it.name + ", " + it.member + ", " + it.object + "); ";
    }
    void operator()(const declaration::PointerTest &it) {
        slots += "YC_POINTER_TEST(" + it.name + ", " + it.member + "); ";
    }
    void operator()(const declaration::Room &it) {
        slots += "YC_ROOM_FOR(" + it.call + ", " + it.name + ") ";
    }
    void operator()(const declaration::Stage &it) {
        stages += "auto " + it.name + " = yc::impl::staging<" + it.type + ">(" + it.temporary +
                  ", " + it.target + "); ";
    }
    void operator()(const declaration::ElementStage &it) {
        stages += "auto " + it.name + " = yc::impl::staging_element(" + it.owner + ", " +
                  it.element + "); ";
    }

    // A callee lies after all the slots, so the callees of one expression share their bytes.
    void placeCallee(const Action &each) {
        using Frame = action::Call::Frame;
        if (const auto *it = std::get_if<action::Delegate>(&each.what); it && !it->link.empty())
            slots += alias(it->link, "yc::impl::delegation<" + step.nextPart({}) + ">");
        const auto *call = std::get_if<action::Call>(&each.what);
        if (call == nullptr || call->frame == Frame::OnStack)
            return;
        if (!call->awaiter.empty()) {
            placeArm(*call);
            return;
        }
        const char *kind = call->frame == Frame::Embedded    ? "embedded<"
                           : call->frame == Frame::Allocated ? "allocated<"
                                                             : "restart<";
        const FramePart part{call->frame == Frame::Embedded ? call->name : "",
                             "the frame of " + inQuotes(call->callee)};
        slots += alias(call->name,
                       Code("yc::impl::") + kind + call->key + ", " + step.nextPart(part) + ">");
    }

    // But arms run side by side, so each lies after the last.
    void placeArm(const action::Call &call) {
        if (call.room.empty())
            return;
        const FramePart part{call.name, "the frame of " + inQuotes(call.callee) + ", as an arm"};
        slots +=
            alias(call.room, "yc::impl::embedded_arm<" + call.key + ", " + step.nextPart(part) +
                                 (lastRoom.empty() ? "" : ", " + lastRoom) + ">");
        lastRoom = call.room;
    }
};

class ActionPrinter {
public:
    explicit ActionPrinter(Step &step) : step_(step), context_(step.context) {}

    Code print(const Actions &actions) {
        Code code;
        for (const Action &each : actions)
            code += std::visit(*this, each.what);
        return code;
    }

    Code operator()(const action::Build &it) const { return codeOf(it) + "; "; }

    Code operator()(const action::Convert &it) const {
        switch (it.into) {
        case action::Convert::Into::Slot:
            return (*this)(asBuild(step_, it));
        case action::Convert::Into::SlotOrVoid:
            return "yc::impl::build_by(" + it.slot + ", " + step_.captures(it.value) +
                   "() -> decltype(auto) { return " + it.value + "; }); ";
        case action::Convert::Into::Result:
            return it.slot + ".give(" + converter(step_, it) + "); ";
        case action::Convert::Into::SlotIfAny:
            return "yc::impl::convert(" + it.slot + ", " + it.value + "); ";
        }
        llvm_unreachable("unknown conversion");
    }

    Code operator()(const action::RunMaker &it) const {
        return "yc::impl::build_by(" + it.slot + ", " + it.maker + "); ";
    }
    Code operator()(const action::Unstage &it) const { return "YC_UNSTAGE(" + it.stage + "); "; }
    Code operator()(const action::Aim &it) const {
        return it.element + ".aim_at(" + it.place + "); ";
    }

    Code operator()(const action::Complete &it) const {
        std::string code;
        for (const std::string &element : it.elements)
            code += element + ".set_built(false); ";
        return code + it.whole + ".set_built(); ";
    }

    Code operator()(const action::Destroy &it) const {
        const Code reset = it.slot + ".reset(); ";
        return it.condition.empty() ? reset : "if (" + it.condition + ") { " + reset + "} ";
    }

    Code operator()(const action::Evaluate &it) const {
        return it.hasEffect ? it.value + "; " : "(void)(" + it.value + "); ";
    }
    Code operator()(const action::SetFlag &it) const {
        return "*" + it.flag + " = " + it.value + "; ";
    }

    Code operator()(const action::Branch &it) {
        const Code first = "if (" + it.condition + ") { " + print(it.then) + "} ";
        return it.otherwise.empty() ? first : first + "else { " + print(it.otherwise) + "} ";
    }

    Code operator()(const action::Claim &it) const {
        return "YC_CLAIM(" + it.what + ", (" + repeated(it.proof) + "), " + repeated(it.subject) +
               "); ";
    }
    Code operator()(const action::Line &it) const { return lineOf(it.origin); }

    Code operator()(const action::Yield &it) {
        using Passing = action::Yield::Passing;
        if (it.passing == Passing::Nothing)
            return step_.suspend(it.origin, "yield", "YC_YIELDED");
        return context_ + (it.passing == Passing::Copy ? ".put(" : ".offer(") + it.value + "); " +
               step_.suspend(it.origin, "yield", "YC_VALUE");
    }

    // Each turn runs the whole fold, in which only the element with that turn's number is
    // evaluated.
    Code operator()(const action::YieldEach &it) {
        const std::string seen = step_.names.fresh("yc_seen");
        const std::string turn = "*" + it.turn;
        const Code build = codeOf(
            copyInto(it.element, "{" + step_.captures(it.pattern) + "() -> typename decltype(" +
                                     it.element + ")::type { return " + it.pattern + "; }()}"));
        return "for (" + turn + " = 0;; ++" + turn + ") { { unsigned " + seen + " = 0; ((" + seen +
               "++ == " + turn + " ? (" + build + ") : void()), ...); if (" + seen + " <= " + turn +
               ") { break; } } " +
               (*this)(
                   action::Yield{it.origin, action::Yield::Passing::Address, "*" + it.element}) +
               it.element + ".reset(); } ";
    }

    Code operator()(const action::AwaitInput &it) {
        return "while (" + context_ + ".starved()) { " +
               step_.suspend(it.origin, "receive", "YC_NEEDS_INPUT") + "} ";
    }

    Code operator()(const action::WaitUntil &it) {
        const Code head = it.before.empty() ? "while (!(" + it.condition + ")) { "
                                            : "for (;;) { " + print(it.before) + "if (" +
                                                  it.condition + ") { break; } ";
        return head + step_.suspend(it.origin, "wait", "yc_poll_later()") + "} ";
    }

    Code operator()(const action::Call &it) {
        using Frame = action::Call::Frame;
        const Code line = lineOf(it.origin);
        const std::string place = it.frame == Frame::Embedded ? it.name + "::after, " : "";
        const std::string ends = (it.awaiter.empty() ? place + context_ : "*" + it.awaiter) + ", " +
                                 slotOrNone(it.result);
        const Code start = (it.isBundled ? "::start_with(" : "::start(") + ends + ", " +
                           withCommas(it.arguments) + "); ";
        if (!it.awaiter.empty()) {
            // On a stack it takes a cast, since no template could deduce the type of that room.
            const std::string argument =
                it.frame == Frame::Embedded  ? it.room + "::in(" + context_ + ")"
                : it.frame == Frame::OnStack ? "static_cast<void *>(" + it.room + ")"
                                             : context_ + ".io()";
            return line + (*this)(constructIn(it.awaiter, "(" + argument + ")")) + it.name + start;
        }
        const Code finish = it.name + "::finish(" + ends + "); ";
        const std::string purpose = "call " + it.callee;
        switch (it.frame) {
        case Frame::OnStack:
            return line + "yc::impl::awaited_call<" + it.key + ">" + start;
        case Frame::Reused:
            return line + "return " + it.name + start;
        case Frame::Allocated:
            return line + step_.status() + " = " + it.name + start +
                   step_.suspend(it.origin, purpose, step_.status()) + finish;
        case Frame::Embedded: {
            const std::string next = it.name + "::step(" + place + context_ + ")";
            return line + it.name + start + "YC_WHILE_SUSPENDED(" + it.name + ", " +
                   step_.status() + ") { " +
                   step_.suspend(it.origin, purpose, step_.status(), next) + "} " +
                   (it.result.empty() ? Code() : finish);
        }
        }
        llvm_unreachable("unknown place for a frame");
    }

    Code operator()(const action::Delegate &it) {
        const std::string operands = context_ + ", *" + it.generator;
        if (it.link.empty())
            return relay(it.origin, operands);
        return "if (" + it.link + "::start(" + operands + ")) { " +
               step_.suspend(it.origin, "delegate", "yc::impl::delegating") + it.link +
               "::finish(*" + it.generator + "); } ";
    }

    Code operator()(const action::Await &it) {
        const std::string status = step_.status();
        return "while ((" + status + " = " + poll(it) + ") != YC_DONE) { " +
               step_.suspend(it.origin, "await", status) + "} " + deliver(it);
    }

    // See <yieldc/cxx/race.hpp>.
    Code operator()(const action::Race &it) {
        const std::string status = step_.status();
        const Code rounds = roundsOf(it);
        return "for (;;) { " + rounds + "if ((" + status + " = (*" + it.state +
               ").report()) == YC_DONE) { break; } " + step_.suspend(it.origin, "race", status) +
               "} ";
    }

private:
    static std::string slotOrNone(const std::string &slot) {
        return slot.empty() ? "yc::impl::no_result()" : slot;
    }

    [[nodiscard]] std::string poll(const action::Await &await) const {
        return "(*" + await.awaiter + ").poll(" + context_ + ")";
    }
    static std::string deliver(const action::Await &await) {
        return "(*" + await.awaiter + ").deliver(" + slotOrNone(await.result) + "); " +
               await.awaiter + ".reset(); ";
    }

    // From right to left.
    static std::string cancel(const action::Race &race) {
        std::string resets;
        for (const action::Arm &arm : llvm::reverse(race.arms)) {
            const auto *inner = std::get_if<action::Race>(&arm.turn.front().what);
            resets += inner != nullptr
                          ? cancel(*inner)
                          : std::get<action::Await>(arm.turn.front().what).awaiter + ".reset(); ";
        }
        return resets;
    }

    // All that one resume does for a race.
    Code roundsOf(const action::Race &race) {
        const std::string state = "(*" + race.state + ").";
        Code code = "do { ";
        for (const auto &[index, arm] : llvm::enumerate(race.arms))
            code += turnOf(arm, state, std::to_string(index));
        return code + "} while (" + state + "repeats(" + context_ + ")); if (" + state +
               "has_ended()) { " + cancel(race) + "} ";
    }

    Code turnOf(const action::Arm &arm, const std::string &state, const std::string &index) {
        const auto *inner = std::get_if<action::Race>(&arm.turn.front().what);
        const auto *await = std::get_if<action::Await>(&arm.turn.front().what);
        Code code = "if (" + state + "is_due(" + index + ")) { if (" + state + "starts(" + index +
                    ")) { " + print(arm.start) + "} ";
        if (inner != nullptr)
            code += roundsOf(*inner);
        if (const clang::Expr *origin = inner != nullptr ? inner->origin : await->origin)
            code += Code(Code::Kind::Turn, step_.file.text.range(origin).end - 1);
        code += "if (" + state + "finishes(" + index + ", " +
                (inner != nullptr ? "(*" + inner->state + ").report())) { "
                                  : poll(*await) + ")) { " + deliver(*await));
        return code + print(arm.finish) + "} } ";
    }

    [[nodiscard]] Code lineOf(const clang::Expr *origin) const {
        return {Code::Kind::Line, step_.file.text.range(origin).begin};
    }

    // Suspends with each status that `next` gives.
    Code relay(const clang::Expr *origin, const std::string &operands) {
        const std::string status = step_.status();
        return "while ((" + status + " = yc::impl::relay(" + operands + ")) != YC_DONE) { " +
               step_.suspend(origin, "delegate", status) + "} ";
    }

    Step &step_;
    const std::string &context_;
};

} // namespace

Code printDeclarations(Step &step, const ActionList &list) {
    DeclarationPrinter printer{step};
    for (const Declaration &each : list.declarations())
        std::visit(printer, each);
    list.forEach([&](const Action &each) { printer.placeCallee(each); });
    return printer.slots + printer.stages;
}

Code printActions(Step &step, const ActionList &list) {
    if (!step.isTrial)
        step.model().decisions.push_back(describe(list));
    return ActionPrinter(step).print(list.all());
}

std::optional<action::Build> soleBuild(const Step &step, const ActionList &list) {
    if (list.all().size() != 1)
        return std::nullopt;
    if (const auto *build = std::get_if<action::Build>(&list.all().front().what))
        return *build;
    const auto *conversion = std::get_if<action::Convert>(&list.all().front().what);
    return conversion != nullptr && conversion->into == action::Convert::Into::Slot
               ? std::optional(asBuild(step, *conversion))
               : std::nullopt;
}

} // namespace yieldc::cxx
