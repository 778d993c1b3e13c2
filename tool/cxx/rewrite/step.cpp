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

} // namespace

Step::Step(File &file, Routine &routine, Role role, Names &names)
    : file(file), routine(routine), onStack(role != Role::Stackless && role != Role::Trial),
      isAsWritten(role == Role::AsWritten), names(names),
      context(role == Role::Loop ? names.fresh("yc_loop") : "yc_ctx"),
      isTrial(role == Role::Trial || role == Role::TrialOnStack),
      index_(file.program.functions.size()), firstStop_(file.program.stops.size()),
      firstPoint_(file.program.points.size()), previous_(context) {
    file.program.functions.emplace_back();
    if (routine.isCoroutine() && !isAsWritten)
        for (const Expr *suspension : routine.suspensions)
            suspensionTokens_.push_back(file.text.range(suspension).end - 1);
    std::ranges::sort(suspensionTokens_);
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        // Clang has had no need yet for the members of the class in `Pair<int, int>{dependent}`.
        if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(statement);
            named != nullptr && !named->getTypeAsWritten()->isDependentType())
            file.sema.isCompleteType(named->getBeginLoc(), named->getTypeAsWritten());
        // Such a `break` may come to stand behind a stop that its own statement opens.
        if (isa<StmtExpr>(statement) && anyWritten(statement, llvm::IsaPred<BreakStmt>))
            breaksInExpression_ = true;
        const auto *name = dyn_cast<DeclRefExpr>(statement);
        const auto *binding = name != nullptr ? dyn_cast<BindingDecl>(name->getDecl()) : nullptr;
        if (binding != nullptr && !file.ast.getLangOpts().CPlusPlus20 &&
            (binding->getBinding() == nullptr || !binding->getBinding()->refersToBitField()))
            bindings_[file.text.token(name->getLocation())] = binding;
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

bool Step::suspendsIn(Range range) const {
    const auto next = std::ranges::lower_bound(suspensionTokens_, range.begin);
    return next != suspensionTokens_.end() && *next < range.end;
}

std::string Step::captures(const Code &body) const {
    std::set<std::string> captured;
    const std::function<void(const Code &)> search = [&](const Code &code) {
        for (const Code::Piece &piece : code.pieces()) {
            if (piece.kind == Code::Kind::Group)
                search(*piece.group);
            for (auto each = bindings_.lower_bound(piece.range.begin);
                 each != bindings_.end() && each->first < piece.range.end; ++each)
                if (!piece.range.contains(file.text.token(each->second->getLocation())))
                    captured.insert(each->second->getNameAsString());
        }
    };
    search(body);
    std::string list = "[&";
    for (const std::string &name : captured)
        list += ", &" + name + " = " + name;
    return list + "]";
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
