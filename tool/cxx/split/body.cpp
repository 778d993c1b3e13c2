#include "cxx/split/body.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

Body::Body(File &file, Routine &routine, Place place, Names &names, std::string context)
    : file(file), routine(routine), onStack(place != Place::InFrame), names(names),
      context(std::move(context)) {
    if (routine.isCoroutine() && place != Place::OnStackAsWritten)
        for (const Expr *suspension : routine.suspensions)
            suspensionTokens_.push_back(file.text.range(suspension).end - 1);
    std::ranges::sort(suspensionTokens_);
    anyWritten(routine.function->getBody(), [&](const Stmt *part) {
        if (const auto *lambda = dyn_cast<LambdaExpr>(part))
            for (const LambdaCapture &capture : lambda->explicit_captures())
                if (capture.getCaptureKind() == LCK_StarThis)
                    copiesOfThis_.insert(file.text.token(capture.getLocation()));
        return false;
    });
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        // Clang has had no need yet for the members of the class in `Pair<int, int>{dependent}`.
        if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(statement);
            named != nullptr && !named->getTypeAsWritten()->isDependentType())
            file.sema.isCompleteType(named->getBeginLoc(), named->getTypeAsWritten());
        if (const auto *block = dyn_cast<StmtExpr>(statement))
            forEachEvaluated(block, [&](const Stmt *part) {
                if (isa<ReturnStmt>(part))
                    returns_[file.text.range(block).begin] = block;
            });
        const auto *name = dyn_cast<DeclRefExpr>(statement);
        const auto *binding = name != nullptr ? dyn_cast<BindingDecl>(name->getDecl()) : nullptr;
        if (binding != nullptr && !file.ast.getLangOpts().CPlusPlus20 &&
            (binding->getBinding() == nullptr || !binding->getBinding()->refersToBitField()))
            bindings_[file.text.token(name->getLocation())] = binding;
    });
}

bool Body::suspendsIn(Range range) const {
    const auto next = std::ranges::lower_bound(suspensionTokens_, range.begin);
    return next != suspensionTokens_.end() && *next < range.end;
}

bool Body::copiesThisIn(Range range) const {
    const auto next = copiesOfThis_.lower_bound(range.begin);
    return next != copiesOfThis_.end() && *next < range.end;
}

std::string Body::captures(const Code &body) const {
    std::set<std::string> captured;
    bool namesThis = false;
    const std::function<void(const Code &)> search = [&](const Code &code) {
        for (const Code::Piece &piece : code.pieces()) {
            if (piece.kind == Code::Kind::Group)
                search(*piece.group);
            namesThis = namesThis || copiesThisIn(piece.range);
            for (auto each = bindings_.lower_bound(piece.range.begin);
                 each != bindings_.end() && each->first < piece.range.end; ++each)
                if (!piece.range.contains(file.text.token(each->second->getLocation())))
                    captured.insert(each->second->getNameAsString());
        }
    };
    search(body);
    std::string list = namesThis ? "[&, this" : "[&";
    for (const std::string &name : captured)
        list += ", &" + name + " = " + name;
    return list + "]";
}

const Expr *Body::findReturn(const Code &code) const {
    for (const Code::Piece &piece : code.pieces()) {
        if (const auto next = returns_.lower_bound(piece.range.begin);
            next != returns_.end() && next->first < piece.range.end)
            return next->second;
        if (const Expr *inner =
                piece.kind == Code::Kind::Group ? findReturn(*piece.group) : nullptr)
            return inner;
    }
    return nullptr;
}

} // namespace yieldc::cxx
