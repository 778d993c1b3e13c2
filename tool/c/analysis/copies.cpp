#include "c/analysis/copies.h"

#include "c/analysis/repetition.h"

namespace yieldc {
namespace {

// A cold copy holds both copies of each loop inside it, so only the innermost levels get one.
constexpr unsigned copiedLevels = 2;
// Recursion nests on the native stack only with this much in locals at each level.
constexpr std::uint64_t mostNativeBytes = 1024;

// What running a statement usually comes to. It is a guess, on which only speed depends.
enum class Course : std::uint8_t { GoesOn, MayLeave, Pauses };

class CopyChooser {
public:
    CopyChooser(const Program &program, const Plans &plans, const Body &body, Plan &plan)
        : source_(program.source), plans_(plans), body_(body), plan_(plan) {}

    // `shortcut` is the jump that ends early what is asked about: a Finish, or a loop's Continue.
    [[nodiscard]] Course courseOf(const Node &node, Kind shortcut) const {
        if (node.kind == shortcut || node.kind == Kind::Goto)
            return Course::MayLeave;
        switch (node.kind) {
        case Kind::Suspend:
            return pauses(plan_.suspensions[node.id]) ? Course::Pauses : Course::GoesOn;
        case Kind::If: {
            const Course then = courseOf(node.children[1], shortcut);
            const Course otherwise = courseOf(node.children[2], shortcut);
            if (then == otherwise)
                return then;
            return then == Course::MayLeave || otherwise == Course::MayLeave ? Course::MayLeave
                                                                             : Course::GoesOn;
        }
        case Kind::Switch:
            return courseOfCases(node.children[1], shortcut);
        default:
            for (const Node &child : node.children)
                if (const Course course = courseOf(child, shortcut); course != Course::GoesOn)
                    return course;
            return Course::GoesOn;
        }
    }

    struct Nest {
        unsigned levels = 0; // of loops that suspend
        bool suspends = false;
    };

    Nest chooseLoops(const Node &node) {
        Nest nest;
        nest.suspends = node.kind == Kind::Suspend && plan_.suspensions[node.id].reachable &&
                        plan_.suspensions[node.id].kind != Suspension::Kind::Restart;
        for (const Node &child : node.children) {
            const Nest inner = chooseLoops(child);
            nest.levels = std::max(nest.levels, inner.levels);
            nest.suspends = nest.suspends || inner.suspends;
        }
        if (!nest.suspends || !isLoop(node) || !node.pattern.empty())
            return nest;
        if (++nest.levels <= copiedLevels &&
            courseOf(bodyOf(node), Kind::Continue) != Course::Pauses &&
            isRepeatableLoop(source_, body_, node))
            plan_.copiedLoops.insert(node.range.begin);
        return nest;
    }

private:
    // Each yc_receive takes the one value that a resume brings.
    [[nodiscard]] bool pauses(const Suspension &suspension) const {
        return suspension.kind == Suspension::Kind::Call
                   ? plans_[suspension.callee].usuallyPauses
                   : suspension.kind != Suspension::Kind::Wait &&
                         suspension.kind != Suspension::Kind::Race &&
                         suspension.kind != Suspension::Kind::Jump &&
                         suspension.kind != Suspension::Kind::Restart;
    }

    // It pauses if each case does so in its first statement.
    [[nodiscard]] Course courseOfCases(const Node &block, Kind shortcut) const {
        const auto mayGoOn = [&](const Node &each) {
            return (each.kind == Kind::Case || each.kind == Kind::Default) &&
                   courseOf(each, shortcut) != Course::Pauses;
        };
        return block.kind == Kind::Block && std::ranges::none_of(block.children, mayGoOn)
                   ? Course::Pauses
                   : Course::MayLeave;
    }

    const Source &source_;
    const Plans &plans_;
    const Body &body_;
    Plan &plan_;
};

// It is there to yield often, and then the chain serves it better.
bool isRecursiveGenerator(const Plan &plan) {
    return plan.hasChain && std::ranges::find(plan.suspensions, Suspension::Kind::Value,
                                              &Suspension::kind) != plan.suspensions.end();
}

// Those that a caller could start.
std::vector<bool> findCalled(const Program &program, const Plans &plans) {
    std::vector<bool> isCalled(plans.size());
    for (Index index = 0; index < plans.size(); ++index) {
        if (program.coroutines[index].isLinked() || program.isHeader)
            isCalled[index] = true;
        for (const Suspension &call : plans[index].suspensions)
            if (call.callee != none && plans[index].stackless() &&
                !(call.allocates && isRecursiveGenerator(plans[call.callee])))
                isCalled[call.callee] = true;
    }
    return isCalled;
}

std::uint64_t nativeBytesOf(const Body &body, const Plan &plan, const Plans &plans) {
    std::uint64_t bytes = 0;
    for (const Suspension &call : plan.suspensions)
        if (call.callee != none && !call.allocates)
            bytes = std::max(bytes, plans[call.callee].nativeBytes);
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Type &type = body.types[body.variables[id].type];
        bytes += plan.storage[id].home == Home::Local && !type.fitsRegister ? type.bytes : 0;
    }
    return bytes;
}

// Whether a coroutine in another file has a start function is asked as the program runs.
void chooseCalls(const Program &program, Plans &plans) {
    bool anyMayNest = false;
    for (Index index = 0; index < plans.size(); ++index) {
        anyMayNest = anyMayNest || (program.coroutines[index].provided && plans[index].hasChain);
        if (!plans[index].stackless())
            continue;
        for (Suspension &call : plans[index].suspensions) {
            if (call.callee == none)
                continue;
            const Plan &callee = plans[call.callee];
            call.starts = call.allocates ? callee.mayNest || !program.coroutines[call.callee].body
                                         : callee.hasStart;
            anyMayNest = anyMayNest || (call.allocates && call.starts);
        }
    }
    for (Plan &plan : plans)
        plan.hasWindow = anyMayNest && plan.hasChain && plan.stackless();
}

} // namespace

void chooseCopies(const Program &program, const std::vector<Index> &frameOrder, Plans &plans) {
    const std::vector<bool> isCalled = findCalled(program, plans);
    for (const Index index : frameOrder) {
        const Body &body = *program.coroutines[index].body;
        Plan &plan = plans[index];
        if (!plan.stackless())
            continue;
        CopyChooser chooser(program, plans, body, plan);
        plan.usuallyPauses = chooser.courseOf(body.root, Kind::Finish) == Course::Pauses;
        plan.nativeBytes = nativeBytesOf(body, plan, plans);
        if (plan.jumps != none || !whyNotRepeatable(program.source, body).empty())
            continue;
        plan.hasStart = isCalled[index] && !plan.usuallyPauses;
        plan.mayNest =
            plan.hasStart && plan.nativeBytes <= mostNativeBytes && !isRecursiveGenerator(plan);
        const bool hasLoops = chooser.chooseLoops(body.root).levels > 0;
        plan.hasColdStep = plan.hasStart && !hasLoops && plan.inlining == Inlining::Hinted &&
                           !plan.driven && !plan.hasChain;
    }
    chooseCalls(program, plans);
}

} // namespace yieldc
