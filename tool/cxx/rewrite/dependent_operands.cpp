// The part of the Splitter that holds the operands of a dependent expression.
//
//     out << name << wait();
//
// may read `name` now, bind a reference to it, or convert it to a temporary. That depends on the
// type of `out`, and a template's tree doesn't say. In a source file the instantiations show it. A
// header takes the likely case, and writes a claim that it is so; see <yieldc/cxx/assumptions.hpp>.
#include "cxx/ast/bit_fields.h"
#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/splitter.h"

#include <clang/Sema/Template.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

std::vector<const TemplateTypeParmDecl *> typeParametersOf(const FunctionDecl *function) {
    llvm::SmallVector<const TemplateParameterList *> lists;
    for (unsigned i = 0; i < function->getNumTemplateParameterLists(); ++i)
        lists.push_back(function->getTemplateParameterList(i));
    for (const DeclContext *scope = function; scope != nullptr; scope = scope->getLexicalParent())
        lists.push_back(cast<Decl>(scope)->getDescribedTemplateParams());
    std::vector<const TemplateTypeParmDecl *> parameters;
    for (const TemplateParameterList *list : lists)
        for (const NamedDecl *each :
             list != nullptr ? list->asArray() : ArrayRef<const NamedDecl *>())
            if (const auto *type = dyn_cast<TemplateTypeParmDecl>(each);
                type != nullptr && !type->isImplicit() && !type->isParameterPack() &&
                type->getIdentifier() != nullptr)
                parameters.push_back(type);
    return parameters;
}

// Whether nothing but this function's own statements could change it.
bool isLocalVariable(const Expr *expression) {
    const auto *name = dyn_cast<DeclRefExpr>(expression->IgnoreParens());
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->hasLocalStorage() &&
           !variable->getType().getNonPackExpansionType()->isReferenceType();
}

bool changes(const Expr *user, const Expr *variable) {
    const ValueDecl *declaration = cast<DeclRefExpr>(variable->IgnoreParens())->getDecl();
    return anyWritten(user, [&](const Stmt *part) {
        const auto *unary = dyn_cast<UnaryOperator>(part);
        const auto *binary = dyn_cast<BinaryOperator>(part);
        const auto *call = dyn_cast<CXXOperatorCallExpr>(part);
        const Expr *target =
            unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr()
            : binary != nullptr && binary->isAssignmentOp()     ? binary->getLHS()
            : call != nullptr &&
                    (call->isAssignmentOp() ||
                     llvm::is_contained({OO_PlusPlus, OO_MinusMinus}, call->getOperator()))
                ? call->getArg(0)
                : nullptr;
        const auto *name =
            target != nullptr ? dyn_cast<DeclRefExpr>(target->IgnoreParens()) : nullptr;
        return name != nullptr && name->getDecl() == declaration;
    });
}

} // namespace

void Splitter::claim(const std::string &what, const Code &proof, const Code &subject) {
    if (file_.isHeader)
        run("YC_CLAIM(" + what + ", (" + repeated(proof) + "), " + repeated(subject) + "); ");
}

// The proof that an operator or a cast is the language's own, or that a call is one in sight.
Code Splitter::areScalars(const Expr *operation) const {
    const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(operation);
    const bool isCall = isa<CallExpr>(operation) && overloaded == nullptr;
    if ((isCall && !convertsNothing(operation)) || isa<CXXNewExpr, CXXFoldExpr>(operation))
        return "false";
    std::vector<Code> types;
    const OrderedOperands operands = operandsOf(operation);
    for (const Expr *operand : llvm::drop_begin(operands.all, isCall ? 1 : 0)) {
        const std::optional<Code> type =
            hasType(operand) && !isa<PackExpansionExpr>(operand) ? typeOf(operand) : std::nullopt;
        if (!type)
            return "false";
        types.push_back(*type);
    }
    if (isCall)
        return "yc::impl::are_fundamental<" + withCommas(types) + ">::value";
    const auto *unary = dyn_cast<UnaryOperator>(operation);
    if (types.size() == 1 &&
        (unary != nullptr ? unary->getOpcode() == UO_Deref
                          : overloaded != nullptr && overloaded->getOperator() == OO_Star))
        return "yc::impl::is_pointer_like<" + types.front() + ">::value";
    if (isa<ExplicitCastExpr, CXXUnresolvedConstructExpr>(operation))
        types.push_back(typeOf(operation).value_or("yc::impl::untyped_initializer"));
    return "yc::impl::are_scalars<" + withCommas(types) + ">::value";
}

// An overloaded `&&`, `||` or comma would be a call.
void Splitter::assumeBuiltIn(const Expr *operation) {
    const auto isVoid = [](const Expr *each) {
        return !isDependent(each) && each->getType()->isVoidType();
    };
    if (!isDependent(operation) || !isRepeatable(operation) ||
        llvm::any_of(operandsOf(operation).all, isVoid))
        return;
    claim("built_in", areScalars(operation), file_.text.code(operation));
}

// Only the instantiations can tell whether it is read now, or bound to a reference.
Code Splitter::holdInOrder(const Expr *operand, const Expr *user) {
    const Instances::OperandUsage *usage = file_.catalog.instances().usage(operand);
    const bool isInBraces = isa<InitListExpr>(user);
    const bool isNamed =
        isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr>(operand->IgnoreParens());
    if (isInBraces && file_.isHeader && !std::exchange(hasClaimedOrder_, true))
        claim("in_order", "false", "0");
    if (isInBraces && usage != nullptr && usage->isConstructed && demands_.of(user).suspends)
        obstacle(operand, "converts an element before a suspension, inside braces whose type "
                          "depends on a template parameter");
    const auto *pack = dyn_cast<PackExpansionExpr>(operand);
    if (demands_.of(user).suspends) {
        if (pack != nullptr && !isLocalVariable(pack->getPattern()))
            obstacle(operand, "expands a pack before a suspension");
        if (file_.isHeader && isa<InitListExpr>(operand) && !isInBraces)
            obstacle(operand, "assigns from braces to a place that suspends");
    }
    if (!isNamed && isStable(file_.ast, operand) && !demands_.mayBeTemporary(operand, user))
        return file_.text.code(operand);
    if (isa<InitListExpr>(operand))
        return hold(operand);
    const bool isUnsure =
        usage != nullptr
            ? usage->isPinned || (usage->asValue && usage->asReference && !operand->isPRValue())
            : file_.isHeader && isNamed && !isLocalVariable(operand) &&
                  !(isInBraces &&
                    constructorsBind(listTypes_.lookup(user), cast<InitListExpr>(user), operand));
    if (isUnsure && isInBraces && demands_.of(user).suspends)
        obstacle(user, "suspends inside braces whose type depends on a template parameter");
    if (demands_.mayBeTemporary(operand, user))
        return holdPossibleTemporary(operand, user);
    // The check of the claim tells a held variable from one that can't have changed.
    if (file_.isHeader && isInBraces && isLocalVariable(operand) && changes(user, operand))
        return holdValue(operand);
    const std::optional<Code> type = usage != nullptr && !usage->asReference && hasType(operand) &&
                                             !isa<PackExpansionExpr>(operand)
                                         ? typeOf(operand)
                                         : std::nullopt;
    if (!type)
        return hold(operand);
    const std::string name = fresh("yc_value");
    into({name, Destination::Fit::Decayed}, operand, Keep::Temporaries);
    declareTemporary(name, "yc::impl::plain<" + *type + ">", operand);
    return name + ".take()";
}

// In a header, the operand that `<<`, `[]`, an assignment or a call evaluates first. The language's
// own operator has its value by then, where an overloaded one may bind a reference.
Code Splitter::readIfBuiltIn(const Code &held, const Expr *operand, const Expr *user) {
    const auto *call = dyn_cast<CallExpr>(user);
    const bool isCall = call != nullptr && !isa<CXXOperatorCallExpr>(call);
    const Expr *bare = operand->IgnoreParens();
    const auto *name = dyn_cast<DeclRefExpr>(bare);
    if (!isa<BinaryOperator, ArraySubscriptExpr, CallExpr>(user) || !hasType(operand) ||
        (isCall && (objectOf(call).isMember || isa<DependentScopeDeclRefExpr>(bare))) ||
        (name != nullptr && !isa<VarDecl, BindingDecl>(name->getDecl())) ||
        (!isDependent(operand) && (operand->isPRValue() || operand->getType()->isArrayType())))
        return held;
    const OrderedOperands operands = operandsOf(user);
    const Expr *other = operands.all.back();
    const std::optional<Code> own = typeOf(operand);
    const std::optional<Code> others =
        !isCall && hasType(other) && !isa<PackExpansionExpr>(other) ? typeOf(other) : std::nullopt;
    const bool isLeft = file_.text.range(operand).begin == file_.text.range(user).begin;
    if (!own)
        return held;
    const Code traits = "yc::impl::first_operand<" + *own + ", " + others.value_or("void") +
                        (isLeft ? ", true>" : ", false>");
    const bool mayChange = !isLocalVariable(operand) || anyWritten(other, [&](const Stmt *part) {
        const auto *mention = dyn_cast<DeclRefExpr>(part);
        return mention != nullptr && mention->getDecl() == name->getDecl();
    });
    if (isRepeatable(user) && demands_.of(other).suspends)
        claim("bound_first", mayChange ? traits + "::is_settled" : "true", file_.text.code(user));
    if (operand->getType()->isRecordType())
        return held;
    const std::string slot = fresh("yc_first");
    declareTemporary(slot, "typename " + traits + "::type", operand);
    buildFrom({slot}, held);
    return slot + ".take()";
}

// What every instantiation converts the operand to, or binds it as.
std::optional<Code> Splitter::convertedType(const Expr *operand) const {
    const Instances &instances = file_.catalog.instances();
    const QualType converted = instances.temporary(operand)->converted;
    const auto isAlways = [&](llvm::function_ref<QualType(const FunctionDecl *)> wanted) {
        return llvm::all_of(instances.copiesOfOperand(operand), [&](Instances::Copy copy) {
            const QualType type = wanted(copy.function);
            return !type.isNull() &&
                   file_.ast.hasSameUnqualifiedType(copy.expression->getType(), type);
        });
    };
    for (const TemplateTypeParmDecl *parameter : typeParametersOf(step_.routine.function)) {
        const auto argumentIn = [&](const FunctionDecl *instance) {
            const MultiLevelTemplateArgumentList all =
                file_.sema.getTemplateInstantiationArgs(instance);
            const unsigned depth = parameter->getDepth();
            return depth < all.getNumLevels() &&
                           all.hasTemplateArgument(depth, parameter->getIndex())
                       ? all(depth, parameter->getIndex()).getAsType()
                       : QualType();
        };
        if (!instances.copiesOfOperand(operand).empty() && isAlways(argumentIn))
            return parameter->getNameAsString() + (converted.isConstQualified() ? " const" : "");
    }
    const std::optional<std::string> name =
        isAlways([&](const FunctionDecl *) { return converted; }) ? spell(file_.ast, converted)
                                                                  : std::nullopt;
    return name ? std::optional<Code>(*name) : std::nullopt;
}

Code Splitter::holdPossibleTemporary(const Expr *operand, const Expr *user) {
    if (isa<PackExpansionExpr>(operand)) {
        obstacle(operand, "keeps the temporaries of a pack across a suspension");
        return {};
    }
    if (isCopiedArgument(file_.ast, operand, user))
        return holdAs(operand->getType(), operand);
    const Instances::Temporary *known = file_.catalog.instances().temporary(operand);
    const bool isExtended = demands_.isExtended(operand, user);
    if (known == nullptr || known->converted.isNull())
        return holdValue(operand, isExtended);
    const std::optional<Code> type = convertedType(operand);
    if (!type || (isExtended && hasType(operand) && isDependent(operand))) {
        obstacle(operand, "keeps a temporary across a suspension that only an instantiation shows");
        return {};
    }
    if (hasType(operand) && isDependent(operand) &&
        !isAlwaysBitField(file_.catalog.instances(), operand))
        return holdConversion("yc::impl::same<" + *type + "> &&", operand, hold(operand));
    const std::string name = fresh("yc_value");
    into({.name = name, .fit = Destination::Fit::Unknown, .type = *type}, operand,
         Keep::Temporaries);
    declareTemporary(name, *type, operand, isExtended);
    return name + ".take()";
}

// Takes no room where the parameter needs no temporary. `value` can be evaluated twice.
Code Splitter::holdConversion(const Code &parameter, const Expr *operand, const Code &value) {
    const std::string name = fresh("yc_converted");
    declareTemporary(name,
                     "yc::impl::conversion<" + parameter + ", YC_TYPE_OF(" + repeated(value) + ")>",
                     operand);
    run("yc::impl::convert(" + name + ", " + repeated(value) + "); ");
    return "yc::impl::converted_or(" + name + ", " + value + ")";
}

// The type of a function object shows its parameters, unless it has several signatures.
Code Splitter::rebuildCallOfObject(const CallExpr *call, Code &proof) {
    const Code callee = "YC_TYPE_OF(" + repeated(file_.text.code(call->getCallee())) + ")";
    std::vector<TokenEdit> edits;
    bool isCovered = true;
    for (const auto &[index, argument] : llvm::enumerate(call->arguments())) {
        const bool isHeld = demands_.mayBeTemporary(argument, call);
        Code value = isHeld ? holdValue(argument) : rest(argument, Keep::Temporaries);
        if (isHeld || isa<StringLiteral>(argument) ||
            (isa<DeclRefExpr>(argument) &&
             !isa<EnumConstantDecl, NonTypeTemplateParmDecl>(
                 cast<DeclRefExpr>(argument)->getDecl()) &&
             isDependent(argument)))
            value = holdConversion("yc::impl::parameter_of_object<" + callee + ", " +
                                       std::to_string(index) + ">",
                                   argument, value);
        else
            isCovered = false;
        edits.push_back({file_.text.range(argument), value});
    }
    if (isCovered)
        proof =
            "yc::impl::takes<" + callee + ", " + std::to_string(call->getNumArgs()) + ">::value";
    return file_.text.spliced(file_.text.range(call), std::move(edits));
}

void Splitter::holdDiscarded(const Expr *expression) {
    const std::string name = fresh("yc_value");
    const std::optional<Code> type = typeOf(expression);
    const bool mayBeVoid =
        file_.isHeader && !isa<CXXUnresolvedConstructExpr>(expression->IgnoreParens());
    const Code found = into({.name = name, .wantsType = !type, .mayBeVoid = mayBeVoid}, expression,
                            Keep::Temporaries);
    declareTemporary(name, type.value_or(found), expression);
}

// They can be written out if every instantiation calls the same function.
Code Splitter::holdSeenDefaults(const Expr *call) {
    const auto calleeOf = [](const Expr *each) -> const FunctionDecl * {
        const auto *construction = dyn_cast<CXXConstructExpr>(each);
        return construction != nullptr ? construction->getConstructor()
                                       : cast<CallExpr>(each)->getDirectCallee();
    };
    const llvm::ArrayRef<const Expr *> copies = file_.catalog.instances().withDefaults(call);
    if (llvm::all_equal(llvm::map_range(copies, calleeOf)))
        return holdDefaults(copies.front());
    obstacle(call, "keeps a temporary across a suspension that only an instantiation shows");
    return {};
}

} // namespace yieldc::cxx
