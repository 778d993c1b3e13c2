#include "cxx/ast/vectors.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

bool hasVector(QualType type) {
    return anyPart(type, [](QualType part) { return part->isVectorType(); }, Parts::OfAggregates);
}

bool fillsVector(const Instances &instances, const Expr *value) {
    const auto fills = [](const Expr *each) {
        const auto *list = dyn_cast<InitListExpr>(asWritten(each));
        return list != nullptr && each->isPRValue() && !list->isTransparent() &&
               (hasVector(list->getType()) || list->getType()->isAnyComplexType());
    };
    if (!isDependent(value))
        return fills(value);
    const llvm::ArrayRef<Instances::Copy> copies = instances.copiesOfWhole(value);
    return isa<InitListExpr>(value) &&
           llvm::all_of(copies,
                        [](Instances::Copy copy) {
                            return copy.expression->isPRValue() &&
                                   isa<InitListExpr>(asWritten(copy.expression));
                        }) &&
           llvm::any_of(copies, [&](Instances::Copy copy) { return fills(copy.expression); });
}

} // namespace yieldc::cxx
