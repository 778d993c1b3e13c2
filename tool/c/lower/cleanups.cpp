// The pending cleanups form a stack, named by its top. Scope exits, jumps and yc_destroy all follow
// the same links, in Plan::outerCleanup.
//
//     yc_defer(a());
//     while (x) { yc_defer(b()); if (y) break; }
//
// Here b links to a. The `break` becomes `{ RunCleanups from b, leaving a; break; }`.
#include "c/lower/cleanups.h"

#include "c/lower/nodes.h"

#include <utility>

namespace yieldc {
namespace {

bool isBlock(const Node &node) {
    return node.kind == Kind::Block || node.kind == Kind::Braces;
}

class CleanupPlacer {
public:
    CleanupPlacer(const Source &source, const Body &body, Plan &plan, Diagnostics &diagnostics)
        : source_(source), body_(body), plan_(plan), diagnostics_(diagnostics),
          atLabel_(body.labelCount, none), isPending_(body.cleanups.size()) {
        plan.outerCleanup.assign(body.cleanups.size(), none);
    }

    void survey(const Node &node) {
        const Index outer = pending_;
        if (node.kind == Kind::Label)
            atLabel_[node.id] = pending_;
        for (const Node &child : node.children)
            survey(child);
        if (node.kind == Kind::Defer)
            plan_.outerCleanup[node.id] = std::exchange(pending_, node.id);
        if (isBlock(node))
            pending_ = outer;
    }

    void place(Node &node) {
        const Index outer = pending_;
        const Targets outerTargets = targets_;
        enter(node);
        for (Node &child : node.children)
            place(child);
        targets_ = outerTargets;
        switch (node.kind) {
        case Kind::Block:
        case Kind::Braces:
            if (!endsInJump(node))
                appendCleanups(node, outer, node.children);
            for (; pending_ != outer; pending_ = plan_.outerCleanup[pending_])
                isPending_[pending_] = false;
            break;
        case Kind::Defer:
            pending_ = node.id;
            isPending_[node.id] = true;
            break;
        case Kind::Suspend:
            plan_.suspensions[node.id].pendingCleanup = pending_;
            break;
        case Kind::Return:
            node.kind = Kind::Finish;
            appendCleanups(node, none, node.children);
            break;
        case Kind::Break:
            jump(node, targets_.ofBreak);
            break;
        case Kind::Continue:
            jump(node, targets_.ofContinue);
            break;
        case Kind::Goto:
            jump(node, atLabel_[node.id]);
            break;
        default:
            break;
        }
    }

private:
    // What is pending where each kind of jump lands, or for a switch, where it starts.
    struct Targets {
        Index ofBreak = none;
        Index ofContinue = none;
        Index ofSwitch = none;
    };

    void enter(const Node &node) {
        if (node.kind == Kind::While || node.kind == Kind::DoWhile || node.kind == Kind::For)
            targets_.ofBreak = targets_.ofContinue = pending_;
        if (node.kind == Kind::Switch)
            targets_.ofBreak = targets_.ofSwitch = pending_;
        if ((node.kind == Kind::Case || node.kind == Kind::Default) &&
            pending_ != targets_.ofSwitch)
            refuse(node, pending_,
                   "the switch jumps past a yc_defer to reach this label; put braces "
                   "around the case that holds it");
        if (node.kind != Kind::ComputedGoto)
            return;
        const auto differs = [this](Index label) { return atLabel_[label] != pending_; };
        if (const auto label = std::ranges::find_if(body_.addressedLabels, differs);
            label != body_.addressedLabels.end())
            refuse(node, pending_ != none ? pending_ : atLabel_[*label],
                   "this computed goto may enter or leave the scope of a yc_defer; move the "
                   "yc_defer before every such label");
    }

    void refuse(const Node &node, Index cleanup, const std::string &message) {
        diagnostics_.error(source_.tokens[node.range.begin].location, message);
        if (cleanup != none)
            diagnostics_.note(source_.tokens[body_.cleanups[cleanup].token].location,
                              "the cleanup is here");
    }

    void appendCleanups(const Node &exit, Index remaining, NodeList &code) const {
        if (pending_ == remaining)
            return;
        const Index closing = exit.kind == Kind::Block ? exit.range.end - 1 : 0;
        code.push_back(inPlaceOf({closing, closing}, made(Kind::RunCleanups, "", {}, pending_)));
        code.back().extra = remaining;
    }

    void jump(Node &node, Index remaining) {
        NodeList code;
        appendCleanups(node, remaining, code);
        if (remaining != none && !isPending_[remaining])
            refuse(node, remaining,
                   "this goto jumps past a yc_defer into its scope; put the "
                   "yc_defer before the goto, or in a block that ends before the label");
        if (code.empty())
            return;
        const Range range = node.range;
        code.push_back(std::move(node));
        node = inPlaceOf(range, braces(std::move(code)));
    }

    const Source &source_;
    const Body &body_;
    Plan &plan_;
    Diagnostics &diagnostics_;
    std::vector<Index> atLabel_;
    std::vector<bool> isPending_;
    Index pending_ = none;
    Targets targets_;
};

} // namespace

void placeCleanups(const Source &source, Body &body, Plan &plan, Diagnostics &diagnostics) {
    CleanupPlacer placer(source, body, plan, diagnostics);
    placer.survey(body.root);
    placer.place(body.root);
}

} // namespace yieldc
