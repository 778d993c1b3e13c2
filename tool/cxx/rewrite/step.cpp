#include "cxx/rewrite/step.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

std::string nameOf(SlotKind kind) {
    switch (kind) {
    case SlotKind::InFrame:
        return "in_frame";
    case SlotKind::Tracked:
        return "tracked";
    case SlotKind::Element:
        return "element";
    case SlotKind::Scalar:
        return "scalar";
    case SlotKind::Transient:
        return "transient";
    case SlotKind::Scratch:
        return "scratch";
    }
    llvm_unreachable("unknown kind of slot");
}

// The type that says where a slot's object lies, as YC_SLOT names it.
std::string positionOf(const std::string &slot) {
    return "yc_at_" + slot;
}

Body::Place placeFor(Step::Role role) {
    if (role == Step::Role::Stackless || role == Step::Role::Trial)
        return Body::Place::InFrame;
    return role == Step::Role::AsWritten ? Body::Place::OnStackAsWritten : Body::Place::OnStack;
}

} // namespace

Step::Step(File &file, Routine &routine, Role role, Names &names)
    : Body(file, routine, placeFor(role), names,
           role == Role::Loop ? names.fresh("yc_loop") : "yc_ctx"),
      isAsWritten(role == Role::AsWritten),
      isTrial(role == Role::Trial || role == Role::TrialOnStack),
      index_(file.program.functions.size()), firstStop_(file.program.stops.size()),
      firstPoint_(file.program.points.size()), previous_(context) {
    file.program.functions.emplace_back();
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        // Such a `break` may come to stand behind a stop that its own statement opens.
        if (isa<StmtExpr>(statement) && anyWritten(statement, llvm::IsaPred<BreakStmt>))
            breaksInExpression_ = true;
    });
    openStop();
}

Step::~Step() {
    if (isKept_)
        return;
    file.program.functions.resize(index_);
    file.program.stops.resize(firstStop_);
    file.program.points.resize(firstPoint_);
}

std::string Step::status() {
    if (status_.empty())
        status_ = names.fresh("yc_last");
    return status_;
}

Code Step::declareStatus() const {
    return status_.empty() ? "" : "YC_UNUSED yc_status " + status_ + " = YC_DONE; ";
}

std::string Step::nextPart(FramePart part) {
    model().parts.push_back(std::move(part));
    return (previous_ == context ? "decltype(" + context + ")" : positionOf(previous_)) + ", " +
           std::to_string(model().parts.size() - 1);
}

Code Step::declareSlot(SlotKind kind, const Code &type, const std::string &name, FramePart part,
                       const Code &alignment) {
    const Code declaration = "using " + positionOf(name) + " = yc::impl::" + nameOf(kind) + "<" +
                             type + ", " + nextPart(std::move(part)) +
                             (alignment.empty() ? Code() : ", " + alignment) + ">; YC_SLOT(" +
                             name + ", " + context + "); ";
    return declaration + finishSlot(kind, name);
}

Code Step::declareLocal(const std::string &macro, SlotKind kind, const Code &type,
                        FramePart variable, const Code &initializer) {
    const std::string slot = slotOf(variable.name);
    const Code declaration = macro + "(" + variable.name + ", " + nameOf(kind) + ", " +
                             std::to_string(model().parts.size()) + ", " + previous_ + ", " + type +
                             ")" + initializer + "; ";
    model().parts.push_back(std::move(variable));
    return declaration + finishSlot(kind, slot);
}

// Gives what has to follow its declaration.
Code Step::finishSlot(SlotKind kind, const std::string &name) {
    Code declaration;
    previous_ = name;
    // On a stack the whole's room ends with its slot, so its parts have to die before that.
    if (const auto first = firstParts_.find(name); onStack && kind != SlotKind::Element &&
                                                   first != firstParts_.end() &&
                                                   first->second < slots_.size()) {
        std::string resets;
        for (const std::string &part :
             llvm::reverse(llvm::ArrayRef(slots_).drop_front(first->second)))
            resets += part + ".reset(); ";
        const std::string undo = names.fresh("yc_undo");
        declaration += "auto " + undo + " = [&] { if (!" + name + ".is_built()) { " + resets +
                       "} }; const yc::impl::at_exit<decltype(" + undo + ")> " +
                       names.fresh("yc_parts") + "{" + undo + "}; ";
    }
    firstParts_.erase(name);
    slots_.push_back(name);
    return declaration;
}

Code Step::openStop() {
    if (onStack)
        return {};
    openSibling(file.program.stops.size());
    return {Code::Kind::Entry, stop_};
}

void Step::openSibling(Index entry) {
    if (onStack)
        return;
    file.program.stops.push_back({.function = index_,
                                  .outer = stop_,
                                  .entry = entry,
                                  .isInUsersSwitch = isInUsersSwitch,
                                  .isLeftByBreak = breaksInExpression_});
    stop_ = file.program.stops.size() - 1;
}

Code Step::dispatch() const {
    return onStack ? Code() : Code(Code::Kind::Dispatch, stop_);
}

void Step::dropStop() {
    if (onStack)
        return;
    const Index outer = file.program.stops[stop_].outer;
    for (ResumePoint &point : llvm::reverse(file.program.points)) {
        if (point.stop != stop_)
            break;
        point.stop = outer;
    }
    file.program.stops.pop_back();
    stop_ = outer;
}

void Step::noteBreak(Index outer) {
    for (Index stop = stop_; stop != outer && stop != none; stop = file.program.stops[stop].outer)
        file.program.stops[stop].isLeftByBreak = true;
}

Code Step::SlotScope::end() const {
    Code ends;
    for (Index stop = step_.stop_; stop != stop_; stop = step_.file.program.stops[stop].outer)
        ends += Code(Code::Kind::EndOfStop, stop);
    return ends;
}

Code Step::suspend(const Expr *suspension, const std::string &action, const Code &status,
                   const Code &whenCancelled) {
    const Index token = file.text.range(suspension).begin;
    const Code line(Code::Kind::Line, token);
    if (onStack)
        return line + context + ".suspend(" + status + "); ";
    const auto point = static_cast<Index>(file.program.points.size());
    file.program.points.push_back({token, stop_, action, isInUsersSwitch});
    model().points.push_back(point);
    resumed_.push_back(suspension);
    return line + "return " + context + ".suspend(" + Code(Code::Kind::State, point) + ", " +
           status + "); " + Code(Code::Kind::Resume, point) + "YC_IF_CANCELLED_RETURN(" +
           whenCancelled + "); ";
}

} // namespace yieldc::cxx
