#include "cxx/ast/instances.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Each element that an array's braces leave out takes code of its own.
constexpr unsigned mostLeftOut = 16;

// Empty unless each written initialiser is that of one element.
std::vector<Instances::Element> elementsOf(const ASTContext &ast, const InitListExpr *list) {
    if (!hasSeparateElements(ast, list) || list->isTransparent() || list->isStringLiteralInit())
        return {};
    std::vector<std::string> own;
    if (const ConstantArrayType *array = ast.getAsConstantArrayType(list->getType())) {
        if (array->getZExtSize() > list->getNumInits() + mostLeftOut)
            return {};
        for (unsigned i = 0; i < array->getZExtSize(); ++i)
            own.push_back("[" + std::to_string(i) + "]");
    } else {
        for (const FieldDecl *field : list->getType()->getAsCXXRecordDecl()->fields())
            own.push_back("." + field->getNameAsString());
    }
    std::vector<Instances::Element> elements;
    for (const auto &[i, access] : llvm::enumerate(own)) {
        const Expr *value = i < list->getNumInits() ? list->getInit(i) : nullptr;
        if (const auto *unsaid = dyn_cast_or_null<CXXDefaultInitExpr>(value)) {
            elements.push_back(
                {access, spellDefault(unsaid).value_or(""), unsaid->getType()->isScalarType()});
        } else if (value != nullptr && isElided(value)) {
            const std::vector<Instances::Element> inner =
                elementsOf(ast, cast<InitListExpr>(value));
            if (inner.empty())
                return {};
            for (const Instances::Element &part : inner)
                elements.push_back({access + part.access, part.defaultText, part.isScalar});
        } else {
            elements.push_back({access, ""});
        }
    }
    return elements;
}

template <typename Key, typename List>
llvm::ArrayRef<typename List::value_type> allAt(const llvm::DenseMap<Key, List> &lists, Key key) {
    const auto found = lists.find(key);
    if (found == lists.end())
        return {};
    return found->second;
}

} // namespace

Instances::Instances(Sema &sema, const std::vector<const Decl *> &declarations, bool isHeader)
    : sema_(sema), areAllInSight_(!isHeader) {
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        const FunctionDecl *outer = function;
        while (outer != nullptr && !outer->isTemplateInstantiation())
            outer = dyn_cast_or_null<FunctionDecl>(outer->getParentFunctionOrMethod());
        if (outer != nullptr && function->doesThisDeclarationHaveABody() &&
            !function->isDependentContext() && function->getBody() != nullptr) {
            forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
                if (const auto *call = dyn_cast<CallExpr>(statement))
                    addCall(call);
            });
            if (!isHeader)
                addFacts(function);
        }
        visit();
    };
    for (const Decl *declaration : declarations)
        traversal.run(declaration);
}

Instances::SourceSpan Instances::placeOf(const Stmt *part) {
    const SourceRange range = writtenRange(part);
    return {range.getBegin(), range.getEnd()};
}

void Instances::addCall(const CallExpr *call) {
    if (!isa_and_nonnull<CXXConversionDecl>(call->getDirectCallee()))
        callees_[placeOf(call)].insert(call->getDirectCallee());
    if (isa<CXXOperatorCallExpr>(call))
        overloaded_.insert(call->getExprLoc());
}

void Instances::addFacts(const FunctionDecl *function) {
    functions_[function->getBody()->getBeginLoc()].push_back(function);
    llvm::DenseSet<const Expr *> elided;
    forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
        addCopies(statement, function);
        if (const auto *expression = dyn_cast<Expr>(statement)) {
            elided.insert(elidedSource(expression));
            addOrder(expression);
            if (isMemberOrBinding(expression)) {
                MemberFacts &known = members_[placeOf(expression)];
                (expression->refersToBitField() ? known.isBitField
                 : isPacked(expression)         ? known.isPacked
                                                : known.isOrdinary) = true;
            }
        }
        if (const auto *choice = dyn_cast<ConditionalOperator>(statement)) {
            addInitializer(choice->getTrueExpr());
            addInitializer(choice->getFalseExpr());
        }
        if (const auto *result = dyn_cast<ReturnStmt>(statement))
            addInitializer(result->getRetValue());
        if (const auto *declaration = dyn_cast<DeclStmt>(statement))
            for (const Decl *each : declaration->decls())
                if (const auto *variable = dyn_cast<VarDecl>(each)) {
                    addInitializer(variable->getInit());
                    if (const MaterializeTemporaryExpr *temporary = bracedTemporary(variable)) {
                        const SourceRange braces =
                            cast<CXXConstructExpr>(asWritten(temporary))->getParenOrBraceRange();
                        temporaries_.try_emplace({braces.getBegin(), braces.getEnd()});
                    }
                    bool &isConstant =
                        constants_.try_emplace(variable->getLocation(), true).first->second;
                    isConstant = isConstant && !variable->getType()->isReferenceType() &&
                                 variable->isUsableInConstantExpressions(sema_.getASTContext());
                }
        if (const Expr *discarded = discardedObject(statement))
            addDiscarded(discarded);
        if (isa<CXXBindTemporaryExpr>(statement))
            objects_.insert(placeOf(statement));
        if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(statement);
            temporary != nullptr && !elided.contains(temporary))
            addTemporary(temporary);
    });
}

void Instances::addCopies(const Stmt *user, const FunctionDecl *function) {
    const auto *expression = dyn_cast<Expr>(user);
    if (expression == nullptr) {
        for (const Stmt *child : evaluatedChildren(user))
            if (const auto *whole = dyn_cast<Expr>(child))
                wholes_[whole->getEndLoc()].push_back({whole, function});
        return;
    }
    if (const auto *made = dyn_cast<CXXConstructExpr>(expression);
        made != nullptr && copiesItsList(made) && endsUnseen(asWritten(made->getArg(0))->getType()))
        copiedArrays_.insert(asWritten(made->getArg(0)));
    if (const auto *array = dyn_cast<InitListExpr>(asWritten(expression));
        array != nullptr && isa<CXXStdInitializerListExpr>(expression))
        arrays_[array->getLBraceLoc()].push_back({array, function});
    if (asWritten(expression) != expression)
        return;
    if (isa<CallExpr, CXXConstructExpr>(expression))
        calls_[expression->getEndLoc()].push_back(expression);
    for (const Expr *operand : operandsOf(expression).all)
        if (const SourceSpan place = placeOf(asWritten(operand)); place != placeOf(expression))
            operands_[place].push_back({operand, function});
}

void Instances::addTemporary(const MaterializeTemporaryExpr *temporary) {
    const Expr *written = asWritten(temporary);
    if (arrowCall(temporary) != nullptr) {
        proxies_.insert(placeOf(written));
        return;
    }
    const QualType type = temporary->getType().getCanonicalType();
    Temporary &known = temporaries_[placeOf(written)];
    known.isExtended = known.isExtended || temporary->getStorageDuration() == SD_Automatic;
    known.isPinned = known.isPinned || (type->isRecordType() && !isMovable(sema_, type));
    if (written->isPRValue() && !isBraced(written) &&
        written->getType()->getCanonicalTypeUnqualified() == type->getCanonicalTypeUnqualified())
        known.isItself = true;
    else if (known.converted.isNull() || !type.isConstQualified())
        known.converted = type;
}

llvm::ArrayRef<Instances::Copy> Instances::copiesOfOperand(const Expr *operand) const {
    return allAt(operands_, placeOf(asWritten(operand)));
}

llvm::ArrayRef<Instances::Copy> Instances::copiesOfWhole(const Expr *whole) const {
    return allAt(wholes_, whole->getEndLoc());
}

llvm::ArrayRef<const Expr *> Instances::callsFrom(const Expr *call) const {
    if (!isa<CallExpr, CXXUnresolvedConstructExpr>(call) || !isDependent(call))
        return {};
    return allAt(calls_, call->getEndLoc());
}

llvm::ArrayRef<const Expr *> Instances::withDefaults(const Expr *call) const {
    const llvm::ArrayRef<const Expr *> all = callsFrom(call);
    return llvm::any_of(all, leavesOutTemporary) ? all : llvm::ArrayRef<const Expr *>();
}

void Instances::addInitializer(const Expr *value) {
    if (value == nullptr)
        return;
    const Expr *written = asWritten(value);
    if (const MaterializeTemporaryExpr *bound = boundTemporary(value))
        value = bound->getSubExpr(); // a reference's slot holds the object itself
    bool &isExact = exact_.try_emplace(placeOf(written), true).first->second;
    isExact = isExact && !isConverted(sema_.getASTContext(), value) &&
              !value->getType()->isVoidType() && !isBraced(value);
}

void Instances::addDiscarded(const Expr *value) {
    Temporary &known = temporaries_[placeOf(asWritten(value))];
    known.isItself = true;
    known.isPinned = known.isPinned || !isMovable(sema_, value->getType());
}

bool Instances::makesObject(const Stmt *part) const {
    const auto *expression = dyn_cast<Expr>(part);
    const auto *conversion = dyn_cast<CastExpr>(part);
    if (expression == nullptr || isa<CXXBindTemporaryExpr>(part))
        return expression != nullptr;
    if (expression->isTypeDependent())
        return objects_.contains(placeOf(part));
    return (isa<CXXUnresolvedConstructExpr>(part) ||
            (conversion != nullptr && conversion->getCastKind() == CK_Dependent)) &&
           expression->isPRValue() && hasDestructor(expression->getType());
}

bool Instances::isExact(const Expr *value) const {
    return exact_.lookup(placeOf(asWritten(value)));
}

bool Instances::followsUnwritten(const Expr *operand) const {
    return afterUnwritten_.contains(placeOf(asWritten(operand)));
}

void Instances::addOrder(const Expr *expression) {
    bool isAfter = false;
    const OrderedOperands operands = operandsOf(expression);
    // A call's arguments come after its callee, but in no order among themselves.
    const bool hasOrder = operands.ordered == operands.all.size();
    for (const Expr *part : sequenceOf(expression)) {
        if (isAfter)
            afterUnwritten_.insert(placeOf(asWritten(part)));
        if (part == operands.arrowBase || (!hasOrder && part != operands.all.front()))
            continue;
        // Nothing in a template shows that parentheses initialise an aggregate.
        isAfter =
            isAfter ||
            (!llvm::is_contained(operands.all, part) &&
             runsUnwritten(sema_.getASTContext(), part)) ||
            (isa<CXXParenListInitExpr>(expression) && !part->isEvaluatable(sema_.getASTContext()));
    }
    for (const Expr *operand : llvm::ArrayRef(operands.all).take_front(operands.ordered)) {
        const Expr *written = asWritten(operand);
        if (isa<CXXMemberCallExpr>(expression) && placeOf(written) == placeOf(expression))
            continue; // the call of a conversion function, which is part of another use
        OperandUsage &usage = usages_[placeOf(written)];
        const bool isCopy = operand->isPRValue() && !written->getType()->isArrayType() &&
                            !written->getType()->isFunctionType();
        (isCopy ? usage.asValue : usage.asReference) = true;
        usage.isConverted = usage.isConverted || isConverted(sema_.getASTContext(), operand);
        const bool isConstructed =
            isCopy && isObjectElement(operand) &&
            !sema_.getASTContext().hasSameUnqualifiedType(written->getType(), operand->getType());
        usage.runsUnwritten =
            usage.runsUnwritten || isConstructed ||
            (operand != operands.arrowBase && runsUnwritten(sema_.getASTContext(), operand));
        usage.isPinned = usage.isPinned || (isCopy && !isMovable(sema_, operand->getType()));
    }
    const auto *list = dyn_cast<InitListExpr>(expression);
    const auto *construction = dyn_cast<CXXConstructExpr>(expression);
    if (construction != nullptr && construction->isListInitialization())
        braces_[construction->getParenOrBraceRange().getBegin()].varies = true;
    if (isa<CXXStdInitializerListExpr>(expression))
        backingArrays_.insert(asWritten(expression));
    if (list == nullptr || isElided(list))
        return;
    const std::vector<Element> elements = elementsOf(sema_.getASTContext(), list);
    Braces &known = braces_.try_emplace(list->getLBraceLoc(), Braces{elements}).first->second;
    known.varies = known.varies || elements.empty() || known.elements != elements;
    known.isList = known.isList && backingArrays_.contains(list) &&
                   llvm::all_of(list->inits(), [&](const Expr *each) {
                       return sema_.getASTContext().hasSameUnqualifiedType(
                                  asWritten(each)->getType(), each->getType()) &&
                              !isBraced(each);
                   });
    known.hasObject = known.hasObject || llvm::any_of(list->inits(), [&](const Expr *each) {
                          return needsItsPlace(sema_.getASTContext(), each);
                      });
}

const Instances::OperandUsage *Instances::usage(const Expr *operand) const {
    const auto found = usages_.find(placeOf(asWritten(operand)));
    return found == usages_.end() ? nullptr : &found->second;
}

const std::vector<Instances::Element> *Instances::elements(const InitListExpr *braces) const {
    const auto found = braces_.find(braces->getLBraceLoc());
    const bool isPlain =
        llvm::none_of(braces->inits(), llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>);
    return isPlain && found != braces_.end() && found->second.hasObject && !found->second.varies
               ? &found->second.elements
               : nullptr;
}

llvm::ArrayRef<const FunctionDecl *> Instances::of(const FunctionDecl *pattern) const {
    return allAt(functions_, pattern->getBody()->getBeginLoc());
}

bool Instances::hasObject(const InitListExpr *braces) const {
    return braces_.lookup(braces->getLBraceLoc()).hasObject;
}

std::vector<Instances::Copy> Instances::lastingArrays(const Expr *braces) const {
    const auto *list = dyn_cast<InitListExpr>(braces);
    const llvm::ArrayRef<Copy> all = list != nullptr && isDependent(list)
                                         ? allAt(arrays_, list->getLBraceLoc())
                                         : llvm::ArrayRef<Copy>();
    return llvm::all_of(all, [&](Copy each) { return copiedArrays_.contains(each.expression); })
               ? std::vector<Copy>()
               : all.vec();
}

bool Instances::isList(const InitListExpr *braces) const {
    return elements(braces) != nullptr && braces_.lookup(braces->getLBraceLoc()).isList;
}

llvm::ArrayRef<const FunctionDecl *> Instances::callees(const CallExpr *call) const {
    const auto found = callees_.find(placeOf(call));
    return found == callees_.end() ? llvm::ArrayRef<const FunctionDecl *>()
                                   : found->second.getArrayRef();
}

const Instances::Temporary *Instances::temporary(const Expr *operand) const {
    const auto found = temporaries_.find(placeOf(asWritten(operand)));
    return found == temporaries_.end() ? nullptr : &found->second;
}

} // namespace yieldc::cxx
