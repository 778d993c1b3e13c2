#include "frontend/cxx/instances.h"

#include "frontend/cxx/operands.h"
#include "frontend/cxx/syntax.h"
#include "frontend/cxx/traversal.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Empty unless each written initialiser is that of one element.
std::vector<std::string> elementsOf(const ASTContext &ast, const InitListExpr *list) {
    if (!hasSeparateElements(ast, list) || list->isTransparent())
        return {};
    std::vector<std::string> own;
    if (const ConstantArrayType *array = ast.getAsConstantArrayType(list->getType())) {
        for (unsigned i = 0; i < list->getNumInits() && array->getSize() == list->getNumInits();
             ++i)
            own.push_back("[" + std::to_string(i) + "]");
    } else {
        for (const FieldDecl *field : list->getType()->getAsCXXRecordDecl()->fields())
            own.push_back("." + field->getNameAsString());
    }
    std::vector<std::string> elements;
    for (const auto &[access, value] : llvm::zip(own, list->inits())) {
        const std::vector<std::string> inner = isElided(value)
                                                   ? elementsOf(ast, cast<InitListExpr>(value))
                                                   : std::vector{std::string()};
        if (inner.empty())
            return {};
        for (const std::string &part : inner)
            elements.push_back(access + part);
    }
    return elements;
}

} // namespace

Instances::Instances(Sema &sema, const std::vector<const Decl *> &declarations) : sema_(sema) {
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [this](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        const FunctionDecl *outer = function;
        while (outer != nullptr && !outer->isTemplateInstantiation())
            outer = dyn_cast_or_null<FunctionDecl>(outer->getParentFunctionOrMethod());
        if (outer != nullptr && function->doesThisDeclarationHaveABody() &&
            !function->isDependentContext() && function->getBody() != nullptr) {
            functions_[function->getBody()->getBeginLoc()].push_back(function);
            add(function->getBody());
        }
        visit();
    };
    for (const Decl *declaration : declarations)
        traversal.run(declaration);
}

void Instances::add(const Stmt *body) {
    llvm::DenseSet<const Expr *> elided;
    forEachEvaluated(body, [&](const Stmt *statement) {
        if (const auto *expression = dyn_cast<Expr>(statement)) {
            elided.insert(elidedSource(expression));
            addOrder(expression);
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
                    bool &isConstant =
                        constants_.try_emplace(variable->getLocation(), true).first->second;
                    isConstant = isConstant && !variable->getType()->isReferenceType() &&
                                 variable->isUsableInConstantExpressions(sema_.getASTContext());
                }
        if (const auto *conversion = dyn_cast<CastExpr>(statement);
            conversion != nullptr && conversion->getCastKind() == CK_ToVoid)
            addDiscarded(conversion->getSubExpr());
        if (const auto *comma = dyn_cast<BinaryOperator>(statement);
            comma != nullptr && comma->isCommaOp())
            addDiscarded(comma->getLHS());
        if (const auto *call = dyn_cast<CallExpr>(statement)) {
            if (!isa_and_nonnull<CXXConversionDecl>(call->getDirectCallee()))
                callees_[{call->getBeginLoc(), call->getEndLoc()}].insert(call->getDirectCallee());
            if (isa<CXXOperatorCallExpr>(call))
                overloaded_.insert(call->getExprLoc());
        }
        if (const auto *object = dyn_cast<CXXBindTemporaryExpr>(statement))
            objects_.insert({object->getBeginLoc(), object->getEndLoc()});
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(statement);
        if (temporary == nullptr || elided.contains(temporary))
            return;
        const Expr *written = asWritten(temporary);
        const QualType type = temporary->getType().getCanonicalType();
        const auto [entry, isNew] =
            temporaries_.try_emplace({written->getBeginLoc(), written->getEndLoc()});
        Temporary &known = entry->second;
        known.isExtended = known.isExtended || temporary->getStorageDuration() == SD_Automatic;
        known.isPinned = known.isPinned || (type->isRecordType() && !isMovable(sema_, type));
        if (written->isPRValue() && !isBraced(written) &&
            written->getType()->getCanonicalTypeUnqualified() ==
                type->getCanonicalTypeUnqualified()) {
            known.isItself = true;
            return;
        }
        known.varies = known.varies || (!known.converted.isNull() && known.converted != type);
        known.converted = type;
    });
}

void Instances::addInitializer(const Expr *value) {
    if (value == nullptr)
        return;
    const Expr *written = asWritten(value);
    if (const MaterializeTemporaryExpr *bound = boundTemporary(value))
        value = bound->getSubExpr(); // a reference's slot holds the object itself
    bool &isExact =
        exact_.try_emplace({written->getBeginLoc(), written->getEndLoc()}, true).first->second;
    isExact = isExact && !isConverted(sema_.getASTContext(), value) &&
              !value->getType()->isVoidType() && !isBraced(value);
}

void Instances::addDiscarded(const Expr *value) {
    const Expr *written = asWritten(value);
    if (!value->isPRValue() || !hasDestructor(value->getType()))
        return;
    Temporary &known = temporaries_[{written->getBeginLoc(), written->getEndLoc()}];
    known.isItself = true;
    known.isPinned = known.isPinned || !isMovable(sema_, value->getType());
}

bool Instances::makesObject(const Stmt *part) const {
    const auto *expression = dyn_cast<Expr>(part);
    const auto *conversion = dyn_cast<CastExpr>(part);
    if (expression == nullptr || isa<CXXBindTemporaryExpr>(part))
        return expression != nullptr;
    if (expression->isTypeDependent())
        return objects_.contains({part->getBeginLoc(), part->getEndLoc()});
    return (isa<CXXUnresolvedConstructExpr>(part) ||
            (conversion != nullptr && conversion->getCastKind() == CK_Dependent)) &&
           expression->isPRValue() && hasDestructor(expression->getType());
}

bool Instances::isExact(const Expr *value) const {
    const Expr *written = asWritten(value);
    return exact_.lookup({written->getBeginLoc(), written->getEndLoc()});
}

void Instances::addOrder(const Expr *expression) {
    const Operands operands = operandsOf(expression);
    for (const Expr *operand : llvm::ArrayRef(operands.all).take_front(operands.ordered)) {
        const Expr *written = asWritten(operand);
        Usage &usage = usages_[{written->getBeginLoc(), written->getEndLoc()}];
        const bool isCopy = operand->isPRValue() && !written->getType()->isArrayType() &&
                            !written->getType()->isFunctionType();
        (isCopy ? usage.asValue : usage.asReference) = true;
        usage.isConverted = usage.isConverted || isConverted(sema_.getASTContext(), operand);
        usage.isConstructed =
            usage.isConstructed ||
            (isCopy && isObjectElement(operand) &&
             !sema_.getASTContext().hasSameUnqualifiedType(written->getType(), operand->getType()));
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
    const std::vector<std::string> elements = elementsOf(sema_.getASTContext(), list);
    Braces &known = braces_.try_emplace(list->getLBraceLoc(), Braces{elements}).first->second;
    known.varies = known.varies || elements.empty() || known.elements != elements;
    known.isList = known.isList && backingArrays_.contains(list) &&
                   llvm::all_of(list->inits(), [&](const Expr *each) {
                       return sema_.getASTContext().hasSameUnqualifiedType(
                                  asWritten(each)->getType(), each->getType()) &&
                              !isBraced(each);
                   });
    known.hasObject = known.hasObject || llvm::any_of(list->inits(), isObjectElement);
}

const Instances::Usage *Instances::usage(const Expr *operand) const {
    const Expr *written = asWritten(operand);
    const auto found = usages_.find({written->getBeginLoc(), written->getEndLoc()});
    return found == usages_.end() ? nullptr : &found->second;
}

const std::vector<std::string> *Instances::elements(const InitListExpr *braces) const {
    const auto found = braces_.find(braces->getLBraceLoc());
    const bool isPlain =
        llvm::none_of(braces->inits(), llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>);
    return isPlain && found != braces_.end() && found->second.hasObject && !found->second.varies
               ? &found->second.elements
               : nullptr;
}

llvm::ArrayRef<const FunctionDecl *> Instances::of(const FunctionDecl *pattern) const {
    const auto found = functions_.find(pattern->getBody()->getBeginLoc());
    return found == functions_.end() ? llvm::ArrayRef<const FunctionDecl *>()
                                     : llvm::ArrayRef(found->second);
}

bool Instances::hasObject(const InitListExpr *braces) const {
    return braces_.lookup(braces->getLBraceLoc()).hasObject;
}

bool Instances::isList(const InitListExpr *braces) const {
    return elements(braces) != nullptr && braces_.lookup(braces->getLBraceLoc()).isList;
}

llvm::ArrayRef<const FunctionDecl *> Instances::callees(const CallExpr *call) const {
    const auto found = callees_.find({call->getBeginLoc(), call->getEndLoc()});
    return found == callees_.end() ? llvm::ArrayRef<const FunctionDecl *>()
                                   : found->second.getArrayRef();
}

const Instances::Temporary *Instances::temporary(const Expr *operand) const {
    const Expr *written = asWritten(operand);
    const auto found = temporaries_.find({written->getBeginLoc(), written->getEndLoc()});
    return found == temporaries_.end() ? nullptr : &found->second;
}

} // namespace yieldc::cxx
