// An arm that calls a coroutine g is written in one of three ways:
//
//     yc_args_g(&frame->g, 1);                                     its frame lies in the race's
//     yc_step_g(&frame->g, io)
//
//     yc_arm_open(...); yc_args_g(&frame->g, 1);                   and g allocates in its turn
//     yc_arm_run(&frame->arm_chain, &yc_type_g, &frame->g, io)
//
//     yc_arm_open(...); yc_call_g(...its io..., 1);                its own frame is allocated
//     yc_arm_run_pushed(&frame->arm_chain, io)
#include "c/emit/races.h"

#include "c/emit/engines.h"
#include "c/emit/types.h"
#include "model/diagnostic.h"

namespace yieldc {
namespace {

class ArmWriter {
public:
    ArmWriter(const Subject &subject, const Arm &arm)
        : subject_(subject), arm_(arm), io_(subject.plan().names.io) {}

    void start(Writer &out, BodyWriter &body, const Node &node) const {
        if (arm_.wait != none) {
            out.text(reusing(subject_, arm_.wait) + "yc_wait_offer(&" +
                     subject_.fieldOf(arm_.wait) + ");");
            return;
        }
        if (arm_.chain != none)
            out.text(reusing(subject_, arm_.chain) + "yc_arm_open(" + chain() + ", " + io_ + "); ");
        if (arm_.allocates) {
            const std::string own = subject_.symbols.local("yc_own_io");
            out.text("yc_io " + own + "; (void)" + name(Symbol::Call) + "(yc_arm_io(&" + own +
                     ", " + chain() + ", " + io_ + ")");
        } else {
            out.text(field().overlaid ? "yc_reuse(" + frame() + "); " : "");
            out.text(name(Symbol::Args) + "(&" + frame());
        }
        body.writeFurtherArguments(node);
        out.text(");");
    }

    [[nodiscard]] std::string step() const {
        if (arm_.allocates)
            return "yc_arm_run_pushed(" + chain() + ", " + io_ + ")";
        if (arm_.chain == none)
            return name(Symbol::Step) + "(&" + frame() + ", " + io_ + ")";
        return "yc_arm_run(" + chain() + ", &" + name(Symbol::Type) + ", &" + frame() + ", " + io_ +
               ")";
    }

    // `variable` takes the result, unless it is none.
    [[nodiscard]] std::string end(Index variable) const {
        const std::string result = variable == none ? "" : subject_.reference(variable);
        if (arm_.allocates)
            return "yc_arm_pop(" + chain() + ", " + (variable == none ? "NULL" : "&" + result) +
                   ");";
        if (variable == none)
            return "";
        const Subject callee = subject_.other(arm_.callee);
        return callee.coroutine().provided
                   ? name(Symbol::Result) + "(&" + frame() + ", &" + result + ");"
                   : copying(result, subject_.typeOf(variable),
                             frame() + "." + callee.resultPath());
    }

    [[nodiscard]] std::string cancel(const std::string &position) const {
        if (arm_.wait != none)
            return "yc_wait_cancel(&" + subject_.fieldOf(arm_.wait) + ");";
        std::string work;
        if (arm_.inner != none)
            work += " " + callOfCleanup(subject_, subject_.plan().races[arm_.inner]);
        if (arm_.chain != none)
            work += " yc_arm_unwind(" + chain() + ");";
        if (arm_.field != none && subject_.plans[arm_.callee].needsCancel)
            work += " " + name(Symbol::Cancel) + "(&" + frame() + ");";
        // Even without work of its own, it may be in a yc_task_await.
        const std::string bracket = subject_.symbols.local("yc_loser");
        return "yc_arm " + bracket + "; yc_arm_enter(&" + bracket + ", " + position + ");" + work +
               " yc_arm_leave(&" + bracket + ", YC_DONE);";
    }

    // Starts the life of a variable that shares its bytes.
    static std::string reusing(const Subject &subject, Index variable) {
        return subject.home().fields[subject.plan().storage[variable].field].overlaid
                   ? "yc_reuse(" + subject.fieldOf(variable) + "); "
                   : "";
    }

    static std::string callOfCleanup(const Subject &subject, const Race &race) {
        return subject.symbols.cleanupName(subject.index, race.cleanup) + "(" +
               subject.plan().names.frame + ");";
    }

private:
    [[nodiscard]] const std::string &name(Symbol symbol) const {
        return subject_.symbols.name(arm_.callee, symbol);
    }
    [[nodiscard]] const Field &field() const { return subject_.home().fields[arm_.field]; }
    [[nodiscard]] std::string chain() const { return "&" + subject_.fieldOf(arm_.chain); }
    [[nodiscard]] std::string frame() const {
        const std::string member = subject_.member(field().path);
        return isOpaque(subject_.plans[arm_.callee])
                   ? "yc_frame_in(" + subject_.symbols.frameType(arm_.callee) + ", " + member + ")"
                   : member;
    }

    const Subject &subject_;
    const Arm &arm_;
    const std::string &io_;
};

const std::string &pathOf(const Plan &plan, Index variable) {
    return plan.frame.fields[plan.storage[variable].field].path;
}

// `outer` names the arms that lead to this race.
std::string debugItemsBelow(const Subject &subject, const Race &race, const std::string &outer) {
    const Plan &plan = subject.plan();
    std::string items;
    for (Index position = 0; position < race.arms.size(); ++position) {
        const Arm &arm = plan.arms[race.arms[position]];
        const std::string route = outer + pathOf(plan, race.state) + "/" + std::to_string(position);
        if (arm.inner != none) {
            items += debugItemsBelow(subject, plan.races[arm.inner], route + ",");
            continue;
        }
        items +=
            " |" + route + "|" + std::to_string(subject.program.source.lineOf(arm.token)) + "|";
        if (arm.field != none)
            items += plan.frame.fields[arm.field].path;
        if (arm.field != none && isOpaque(subject.plans[arm.callee]))
            items += ":" + subject.symbols.frameTag(arm.callee);
        items += "|" + (arm.chain == none ? "" : pathOf(plan, arm.chain));
    }
    return items;
}

} // namespace

void writeRacePart(Writer &out, const Subject &subject, BodyWriter &body, const Node &node) {
    const Plan &plan = subject.plan();
    if (node.kind == Kind::OpenRace || node.kind == Kind::CancelArms) {
        const Race &race = plan.races[node.id];
        out.moveTo(race.token);
        out.text(node.kind == Kind::CancelArms
                     ? ArmWriter::callOfCleanup(subject, race)
                     : ArmWriter::reusing(subject, race.state) + "yc_race_open(&" +
                           subject.fieldOf(race.state) + ", " + std::to_string(race.arms.size()) +
                           ");");
        return;
    }
    const ArmWriter arm(subject, plan.arms[node.id]);
    out.moveTo(plan.arms[node.id].token);
    if (node.kind == Kind::StartArm)
        arm.start(out, body, node);
    else if (node.kind == Kind::StepArm)
        out.text(arm.step());
    else
        out.text(arm.end(node.children.empty() ? none : node.children[0].id));
}

std::string cancellingArms(const Subject &subject, const Race &race) {
    const std::vector<Arm> &arms = subject.plan().arms;
    if (race.state == none)
        return ArmWriter(subject, arms[race.arms[0]]).cancel("");
    std::string text;
    for (std::size_t left = race.arms.size(); left-- > 0;) {
        const std::string position = std::to_string(left);
        text += (text.empty() ? "" : " ") +
                ("if (yc_race_cancels(&" + subject.fieldOf(race.state)) + ", " + position +
                ")) { " + ArmWriter(subject, arms[race.arms[left]]).cancel(position) + " }";
    }
    return text;
}

std::string reportOf(const Subject &subject, const Suspension &suspension) {
    if (suspension.kind == Suspension::Kind::Wait && suspension.race == none)
        return "yc_poll_later()";
    if (suspension.kind != Suspension::Kind::Race)
        return statusOf(suspension.kind);
    return "yc_race_report(&" + subject.fieldOf(subject.plan().races[suspension.race].state) + ")";
}

std::vector<Symbol> symbolsOf(const Arm &arm) {
    if (arm.callee == none)
        return {};
    if (arm.allocates)
        return {Symbol::Call};
    return {Symbol::Args, arm.chain == none ? Symbol::Step : Symbol::Type, Symbol::Cancel};
}

std::string purposeInRace(const Program &program, const Plan &plan, const Field &field) {
    const auto onLine = [&](Index token) {
        return " on line " + std::to_string(program.source.lineOf(token));
    };
    if (field.arm != none)
        return "the frame of " + inQuotes(program.coroutines[field.id].name) + ", kept by the arm" +
               onLine(plan.arms[field.arm].token);
    if (field.kind != Field::Kind::Variable)
        return "";
    for (const Race &race : plan.races)
        if (race.state == field.id)
            return "whose turn it is in the " + race.form + onLine(race.token);
    for (const Arm &arm : plan.arms) {
        if (arm.wait == field.id)
            return "the scheduler's record of the yc_await" + onLine(arm.token);
        if (arm.chain == field.id)
            return "the allocated frames of the arm" + onLine(arm.token);
    }
    return "";
}

std::string debugItems(const Subject &subject, const Race &race) {
    return race.state == none ? "" : debugItemsBelow(subject, race, "");
}

} // namespace yieldc
