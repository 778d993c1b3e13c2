// The part of the Splitter that builds an object where it is wanted, so that nothing is moved.
//
//     Text text = ready ? cached() : fetch();
//
// builds `text` in each branch, and gives `fetch` that slot for its result.
//
// In a template's `T value = fetch();` Clang has not said whether the result is a T or converts to
// one. So that is left to the compiler, through a *stage*; see <yieldc/cxx/dependent.hpp>.
#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/vectors.h"
#include "cxx/split/braces.h"
#include "cxx/split/calls.h"
#include "cxx/split/claims.h"
#include "cxx/split/splitter.h"
#include "cxx/split/whole.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

using Fit = Destination::Fit;

// The brackets of `T(a, b)`, for a T that C++14 would not let a temporary initialise.
std::optional<SourceRange> pinnedArguments(const File &file, const Expr *core) {
    Sema &sema = file.sema;
    if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(core);
        named != nullptr && !sema.getLangOpts().CPlusPlus17) {
        const Instances::Temporary *known = file.catalog.instances().temporary(named);
        // Where the type is a scalar, `T(a)` is a cast.
        const bool isConstruction = named->getNumArgs() != 1 || named->isListInitialization() ||
                                    isClassTemplate(named->getTypeAsWritten()) ||
                                    named->getTypeAsWritten()->isRecordType();
        if (file.isHeader ? isConstruction
                          : known != nullptr && known->isPinned && known->converted.isNull())
            return named->isListInitialization()
                       ? named->getArg(0)->getSourceRange()
                       : SourceRange(named->getLParenLoc(), named->getRParenLoc());
    }
    if (sema.getLangOpts().CPlusPlus17 || isDependent(core) || isMovable(sema, core->getType()))
        return std::nullopt;
    if (const auto *list = dyn_cast<InitListExpr>(core))
        return !isElided(list) && list->getType()->isRecordType()
                   ? std::optional(list->getSourceRange())
                   : std::nullopt;
    if (const auto *object = dyn_cast<CXXTemporaryObjectExpr>(core))
        return object->getParenOrBraceRange();
    const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(core);
    return conversion != nullptr && !conversion->isListInitialization()
               ? std::optional(SourceRange(conversion->getLParenLoc(), conversion->getRParenLoc()))
               : std::nullopt;
}

bool mayNarrow(const ASTContext &ast, const Expr *value, QualType target) {
    const auto *literal = dyn_cast<IntegerLiteral>(value);
    const bool fitsAnyType = literal != nullptr && literal->getValue().ule(1);
    return !fitsAnyType && !(target->isPointerType() && !value->getType()->isRecordType()) &&
           !ast.hasSameUnqualifiedType(value->getType(), target);
}

// Whether some instantiation converts it to a class whose constructor may keep `this`, although its
// bytes can be copied. A lambda that gave such an object would return it in registers.
bool mayPointToItself(const File &file, const Expr *value) {
    const auto isAnchored = [&](Instances::Copy copy) {
        const CXXRecordDecl *record = copy.expression->getType()->getAsCXXRecordDecl();
        return copy.expression->isPRValue() && record != nullptr && record->canPassInRegisters() &&
               needsItsPlace(file.ast, copy.expression);
    };
    const Instances &instances = file.catalog.instances();
    return llvm::any_of(instances.copiesOfOperand(value), isAnchored) ||
           llvm::any_of(instances.copiesOfWhole(value), isAnchored);
}

} // namespace

Code Splitter::into(const Destination &destination, const Expr *expression, Keep keep) {
    const Expr *core = initializerOf(expression);
    if (const auto *load = dyn_cast<ImplicitCastExpr>(core);
        load != nullptr && load->getCastKind() == CK_LValueToRValue &&
        isa<ConditionalOperator>(load->getSubExpr()->IgnoreParens()))
        core = load->getSubExpr()->IgnoreParens();
    const bool isHeld = held(expression) != nullptr;
    if (isa<InitListExpr, ParenListExpr>(core) && isDependent(core))
        initialized[core] = {destination.declared,
                             "typename decltype(" + destination.name + ")::type"};
    if (!keepsWhole && !isHeld && buildDependentBraces(*this, destination, core, keep)) {
        const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(core);
        return named != nullptr ? spelled(named->getTypeAsWritten(), core) : Code();
    }
    if (needsStaging(destination, expression, keep)) {
        buildStaged(destination, expression);
        return {};
    }
    const bool isSameType = destination.fit == Fit::Exact || destination.fit == Fit::Decayed;
    if (!isSameType || !needs(core, keep) || isHeld)
        return build(destination, expression, keep);

    Destination inner = destination;
    inner.directInitializer = {};
    // `T name{fetch()}` is the result itself.
    if (const auto *braces = dyn_cast<InitListExpr>(core);
        braces != nullptr && !isDependent(braces) && isClassValue(braces) &&
        braces->isTransparent())
        return into(inner, braces->getInit(0), keep);
    if (file.catalog.isSuspension(core) && buildsItsResult(core))
        return splitCall(*this, cast<CallExpr>(core), destination.name);
    if (const auto comma = demands.sequencing(core); comma && comma->kind == BO_Comma) {
        claimBuiltIn(*this, core);
        discard(comma->left, Keep::Temporaries);
        return into(inner, comma->right, keep);
    }
    const auto *choice = dyn_cast<ConditionalOperator>(core);
    if (choice != nullptr &&
        (needs(choice->getTrueExpr(), keep) || needs(choice->getFalseExpr(), keep))) {
        if (std::exchange(inner.wantsType, false))
            obstacle(choice, "suspends in a ?: whose type has no name");
        if (choice->isTypeDependent())
            inner.type = typeOf(choice).value_or(Code());
        branch(choice, [&](const Expr *arm) {
            const bool isExact =
                !choice->isTypeDependent() || file.catalog.instances().isExact(arm);
            inner.fit = isExact ? destination.fit : Fit::Unknown;
            if (isa<CXXThrowExpr>(arm->IgnoreParenImpCasts()))
                discard(arm, keep);
            else
                into(inner, arm, Keep::Temporaries);
        });
        return {};
    }
    if (isBuiltByElement(*this, core, keep)) {
        buildByElement(*this, destination.name, cast<InitListExpr>(core));
        return spelled(core->getType(), core);
    }
    return build(destination, expression, keep);
}

Code Splitter::build(const Destination &destination, const Expr *expression, Keep keep) {
    // GCC's `new` can't fill a vector from braces.
    if (!destination.wantsType && fillsVector(file.catalog.instances(), expression)) {
        buildFrom({destination.name}, "typename decltype(" + destination.name + ")::box{" +
                                          rest(expression, keep) + "}");
        return {};
    }
    const Expr *core = initializerOf(expression);
    Range brackets = destination.directInitializer;
    if (const auto arguments = pinnedArguments(file, core);
        arguments && brackets.empty() && destination.fit == Fit::Exact)
        brackets = file.text.range(*arguments);
    if (const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(core);
        conversion != nullptr && conversion->getCastKind() != CK_Dependent &&
        destination.directInitializer.empty() && !brackets.empty())
        core = initializerOf(conversion->getSubExpr());
    const auto *construction = dyn_cast<CXXConstructExpr>(core);
    const bool isListHeld = construction != nullptr &&
                            construction->isStdInitListInitialization() && needs(core, keep) &&
                            isa<CXXStdInitializerListExpr>(operandsOf(core).all.front());
    if (!brackets.empty() && !isListHeld) {
        const Range own = file.text.range(expression);
        const bool isInside = own.begin > brackets.begin && own.end < brackets.end;
        const action::Build made =
            constructIn(destination.name,
                        isInside     ? file.text.spliced(brackets, {{own, rest(expression, keep)}})
                        : keepsWhole ? wholeIn(*this, brackets, core)
                                     : rebuild(core, brackets, keep));
        if (keep == Keep::Temporaries && isDependent(core))
            claim(*this, "no_temporaries", "false", codeOf(made));
        actions.add(made);
        return {};
    }

    Code value = rest(expression, keep);
    const Expr *written = asWritten(expression);
    const bool isKnown = !isDependent(expression);
    if (const auto *list = dyn_cast<InitListExpr>(written); list != nullptr && isElided(list))
        value = "{" + value + "}";
    Code type;
    if (destination.wantsType) {
        if (anyWritten(expression, llvm::IsaPred<StmtExpr>))
            obstacle(expression,
                     "keeps the value of a statement expression whose type has no name");
        using Gives = declaration::Maker::Gives;
        const std::string maker = fresh("yc_make");
        actions.declare(declaration::Maker{
            maker, value, destination.fit == Fit::Decayed ? Gives::Copy : Gives::Value});
        value = maker + "()";
        type = "decltype(" + value + ")";
    }
    // Braces would refuse a narrowing conversion.
    const bool converts = isKnown && expression->isPRValue() &&
                          expression->getType()->isScalarType() && !isBraced(expression) &&
                          mayNarrow(file.ast, written, expression->getType());
    if (converts && destination.fit == Fit::Exact)
        value = "yc::impl::converted<typename decltype(" + destination.name + ")::unqualified>(" +
                value + ")";
    if (isBraced(expression) && destination.fit == Fit::Unknown)
        buildFromBraces(destination.name, value, keep == Keep::Temporaries && !isKnown);
    else if (isKnown && expression->isPRValue() && isa<InitListExpr>(written) &&
             !written->children().empty() && written->getType()->isScalarType() &&
             destination.fit == Fit::Exact && !destination.wantsType && held(expression) == nullptr)
        actions.add(copyInto(destination.name, value)); // a second pair of braces draws a warning
    else if (destination.fit == Fit::Unknown && mayPointToItself(file, expression))
        buildFrom({destination.name, Fit::Class}, value);
    else
        buildFrom(destination, value);
    return type;
}

void Splitter::buildFromBraces(const std::string &name, const Code &braces, bool mayConvert) {
    if (mayConvert)
        claim(*this, "no_temporaries", "false", codeOf(copyInto(name, "{" + braces + "}")));
    buildFrom({name}, braces);
}

void Splitter::buildFrom(const Destination &destination, const Code &value) {
    using Into = action::Convert::Into;
    if (destination.fit == Fit::Result || destination.fit == Fit::Unknown || destination.mayBeVoid)
        checkLambdaBody(value);
    if (destination.fit == Fit::Result)
        actions.add(action::Convert{Into::Result, destination.name, value});
    else if (destination.mayBeVoid)
        actions.add(action::Convert{Into::SlotOrVoid, destination.name, value});
    else if (destination.fit == Fit::Unknown)
        actions.add(action::Convert{Into::Slot, destination.name, value});
    else
        actions.add(copyInto(destination.name, "{" + value + "}"));
}

void Splitter::buildFromText(const std::string &slot, bool isScalar, const std::string &text) {
    if (isScalar && text.starts_with('{'))
        actions.add(copyInto(slot, text));
    else
        buildFrom({slot, isScalar ? Fit::Unknown : Fit::Class}, text);
}

// Whether actions build the value, or it has to last, in a type that may be the destination's.
bool Splitter::needsStaging(const Destination &destination, const Expr *expression, Keep keep) {
    if (keepsWhole || held(expression) != nullptr || !hasType(expression) ||
        !destination.directInitializer.empty() ||
        (destination.fit != Fit::Unknown && destination.fit != Fit::Result))
        return false;
    const Expr *core = initializerOf(expression);
    if (file.catalog.isSuspension(core))
        return buildsItsResult(core);
    const auto operation = demands.sequencing(core);
    const bool isBuilt = isa<ConditionalOperator>(core) ||
                         (operation && operation->kind == BO_Comma) ||
                         isBuiltByElement(*this, core, keep) || isBuiltAsWritten(*this, core, keep);
    const bool mayBeObject =
        isDependent(core) ? !isStable(file.ast, core) && !isa<CXXDependentScopeMemberExpr>(core)
                          : isClassValue(core);
    return (isBuilt && needs(core, keep)) || (keep == Keep::Temporaries && mayBeObject);
}

// The compiler chooses: straight into the destination, or into a temporary that is then converted.
// That conversion is an action of its own, so the value's temporaries have to last.
void Splitter::buildStaged(const Destination &destination, const Expr *expression) {
    const std::string temporary = fresh("yc_value");
    const std::string stage = fresh("yc_stage");
    const std::string type = fresh("yc_staged");
    actions.declare(declaration::Stage{stage, type, temporary, destination.name});
    actions.declare(declaration::PartsOf{temporary});
    actions.declare(declaration::PartsOf{destination.name});
    const std::optional<Code> written = typeOf(expression);
    const Code found =
        into({.name = stage,
              .wantsType = !written,
              .mayBeVoid = (destination.mayBeVoid || destination.fit == Fit::Result) &&
                           isDependent(expression),
              .type = written.value_or(Code())},
             expression, Keep::Temporaries);
    actions.declare(declaration::Alias{type, written.value_or(found)});
    declareTemporary(temporary,
                     destination.type.empty()
                         ? type
                         : "yc::impl::unless_same<" + type + ", " + destination.type + ">",
                     expression);
    actions.add(action::Unstage{stage});
}

} // namespace yieldc::cxx
