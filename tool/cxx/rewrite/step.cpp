#include "cxx/rewrite/step.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

Step::Step(File &file, Routine &routine, bool onStack, Names &names)
    : file(file), routine(routine), onStack(onStack), names(names), context(names.fresh("yc_ctx")),
      index_(file.program.functions.size()), firstStop_(file.program.stops.size()),
      firstPoint_(file.program.points.size()), previous_(context) {
    file.program.functions.emplace_back().context = context;
    if (routine.isCoroutine())
        for (const Expr *suspension : routine.suspensions)
            suspensionTokens_.push_back(file.text.range(suspension).end - 1);
    std::ranges::sort(suspensionTokens_);
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        // Clang has had no need yet for the members of the class in `Pair<int, int>{dependent}`.
        if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(statement);
            named != nullptr && !named->getTypeAsWritten()->isDependentType())
            file.sema.isCompleteType(named->getBeginLoc(), named->getTypeAsWritten());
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
    return status_.empty() ? "" : " yc_status " + status_ + " = YC_DONE; (void)" + status_ + ";";
}

std::string Step::nextPart(const std::string &name, const std::string &purpose) {
    model().parts.push_back({name, purpose});
    return "decltype(" + previous_ + "), " + std::to_string(model().parts.size() - 1);
}

Code Step::declareSlot(const std::string &kind, const Code &type, const std::string &name,
                       const std::string &purpose, const Code &alignment) {
    Code declaration = "yc::impl::" + kind + "<" + type + ", " + nextPart(name, purpose) +
                       (alignment.empty() ? Code() : ", " + alignment) + "> " + name + "(" +
                       context + "); ";
    previous_ = name;
    // On a stack the whole's room ends with its slot, so its parts have to die before that.
    if (const auto first = firstParts_.find(name); onStack && kind != "element" &&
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
    file.program.stops.push_back({index_, stop_, entry});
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

Code Step::suspend(const Expr *suspension, const std::string &action, const Code &status,
                   const Code &whenCancelled) {
    const Index token = file.text.range(suspension).begin;
    const Code line(Code::Kind::Line, token);
    if (onStack)
        return line + context + ".suspend(" + status + "); ";
    const auto point = static_cast<Index>(file.program.points.size());
    file.program.points.push_back({token, stop_, action});
    model().points.push_back(point);
    resumed_.push_back(suspension);
    return line + "return " + context + ".suspend(" + Code(Code::Kind::State, point) + ", " +
           status + "); " + Code(Code::Kind::Resume, point) + "if (" + context +
           ".cancelled()) { return " + whenCancelled + "; } ";
}

} // namespace yieldc::cxx
