#include "parse/arms.h"

#include <clang/AST/ExprCXX.h>

#include <algorithm>

namespace yieldc {

using namespace clang;

bool hasArms(StringRef form) {
    return form == "yc_race" || form == "yc_all";
}

std::vector<const Expr *> armsOf(const CallExpr *race) {
    const auto *list =
        race->getNumArgs() == 1 ? dyn_cast<ParenExpr>(race->getArg(0)->IgnoreCasts()) : nullptr;
    if (list == nullptr)
        return {};
    std::vector<const Expr *> arms;
    const Expr *rest = list->getSubExpr();
    for (;;) {
        const auto *builtIn = dyn_cast<BinaryOperator>(rest->IgnoreImplicit());
        const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(rest->IgnoreImplicit());
        if (builtIn != nullptr && builtIn->isCommaOp()) {
            arms.push_back(builtIn->getRHS());
            rest = builtIn->getLHS();
        } else if (overloaded != nullptr && overloaded->getOperator() == OO_Comma) {
            arms.push_back(overloaded->getArg(1));
            rest = overloaded->getArg(0);
        } else {
            break;
        }
    }
    arms.push_back(rest);
    std::ranges::reverse(arms);
    arms.pop_back(); // the macro's own 0
    return arms;
}

} // namespace yieldc
