// The part of the Splitter that builds an object where it is wanted, so that nothing is moved.
//
//     Pair pair{Lock(a), wait()};
//
// can't make a Lock first and copy it in. So each element is built in its place, and has a slot
// that destroys it until the whole is complete:
//
//     yc_element.aim_at((*yc_slot_pair).first); YC_BUILD(yc_element){Lock(a)};
//     ...the same for the second...
//     yc_element.set_built(false); yc_slot_pair.set_built();
#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/splitter.h"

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

} // namespace

Code Splitter::into(const Destination &destination, const Expr *expression, Keep keep) {
    const Expr *core = initializerOf(expression);
    if (const auto *load = dyn_cast<ImplicitCastExpr>(core);
        load != nullptr && load->getCastKind() == CK_LValueToRValue &&
        isa<ConditionalOperator>(load->getSubExpr()->IgnoreParens()))
        core = load->getSubExpr()->IgnoreParens();
    if (!keepsWhole_ && !held_.contains(expression) && buildDependent(destination, core, keep)) {
        const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(core);
        return named != nullptr ? spelled(named->getTypeAsWritten(), core) : Code();
    }
    if (needsStaging(destination, expression, keep)) {
        buildStaged(destination, expression);
        return {};
    }
    const bool isSameType = destination.fit == Fit::Exact || destination.fit == Fit::Decayed;
    if (!isSameType || !needs(core, keep) || held_.contains(expression))
        return build(destination, expression, keep);

    Destination inner = destination;
    inner.directInitializer = {};
    if (file_.catalog.isSuspension(core) && markerOf(core) == Marker::None)
        return call(cast<CallExpr>(core), destination.name);
    if (const auto comma = demands_.sequencing(core); comma && comma->kind == BO_Comma) {
        assumeBuiltIn(core);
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
                !choice->isTypeDependent() || file_.catalog.instances().isExact(arm);
            inner.fit = isExact ? destination.fit : Fit::Unknown;
            if (isa<CXXThrowExpr>(arm->IgnoreParenImpCasts()))
                discard(arm, keep);
            else
                into(inner, arm, Keep::Temporaries);
        });
        return {};
    }
    if (isBuiltByElement(core, keep)) {
        buildByElement(destination.name, cast<InitListExpr>(core));
        return spelled(core->getType(), core);
    }
    return build(destination, expression, keep);
}

void Splitter::branch(const ConditionalOperator *choice,
                      llvm::function_ref<void(const Expr *)> arm) {
    const Code condition = test(choice->getCond(), choice);
    run("if (" + condition + ") { ");
    arm(choice->getTrueExpr());
    run("} else { ");
    arm(choice->getFalseExpr());
    run("} ");
}

Code Splitter::build(const Destination &destination, const Expr *expression, Keep keep) {
    const Expr *core = initializerOf(expression);
    Range brackets = destination.directInitializer;
    if (const auto arguments = pinnedArguments(file_, core);
        arguments && brackets.empty() && destination.fit == Fit::Exact)
        brackets = file_.text.range(*arguments);
    if (const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(core);
        conversion != nullptr && conversion->getCastKind() != CK_Dependent &&
        destination.directInitializer.empty() && !brackets.empty())
        core = initializerOf(conversion->getSubExpr());
    const auto *construction = dyn_cast<CXXConstructExpr>(core);
    const bool isListHeld = construction != nullptr &&
                            construction->isStdInitListInitialization() && needs(core, keep) &&
                            isa<CXXStdInitializerListExpr>(operandsOf(core).all.front());
    if (!brackets.empty() && !isListHeld) {
        const Range own = file_.text.range(expression);
        const bool isInside = own.begin > brackets.begin && own.end < brackets.end;
        const Code arguments = isInside
                                   ? file_.text.spliced(brackets, {{own, rest(expression, keep)}})
                               : keepsWhole_ ? wholeIn(brackets, core)
                                             : rebuild(core, brackets, keep);
        if (keep == Keep::Temporaries && isDependent(core))
            claim("no_temporaries", "false", constructIn(destination.name, arguments).code());
        initialize(constructIn(destination.name, arguments));
        return {};
    }

    Code value = rest(expression, keep);
    const Expr *written = asWritten(expression);
    const bool isKnown = !isDependent(expression);
    if (const auto *list = dyn_cast<InitListExpr>(written); list != nullptr && isElided(list))
        value = "{" + value + "}";
    Code type;
    if (destination.wantsType) {
        if (anyWritten(expression, [](const Stmt *part) { return isa<StmtExpr>(part); }))
            obstacle(expression,
                     "keeps the value of a statement expression whose type has no name");
        const std::string maker = fresh("yc_make");
        declare("auto " + maker +
                (destination.fit == Fit::Decayed
                     ? " = " + step_.captures(value) + " { return " + value + "; }; "
                     : " = " + step_.captures(value) + "() -> decltype(auto) { return (" + value +
                           "); }; "));
        value = maker + "()";
        type = "decltype(" + value + ")";
    }
    // Braces would refuse a narrowing conversion.
    const bool converts = isKnown && expression->isPRValue() &&
                          expression->getType()->isScalarType() && !isBraced(expression) &&
                          mayNarrow(file_.ast, written, expression->getType());
    if (converts && destination.fit == Fit::Exact)
        value = "yc::impl::converted<typename decltype(" + destination.name + ")::unqualified>(" +
                value + ")";
    if (isBraced(expression) && destination.fit == Fit::Unknown)
        buildFromBraces(destination.name, value, keep == Keep::Temporaries && !isKnown);
    else if (isKnown && expression->isPRValue() && isa<InitListExpr>(written) &&
             !written->children().empty() && written->getType()->isScalarType() &&
             destination.fit == Fit::Exact && !destination.wantsType && !held_.contains(expression))
        initialize(copyInto(destination.name, value)); // a second pair of braces draws a warning
    else
        buildFrom(destination, value);
    return type;
}

void Splitter::buildFromBraces(const std::string &name, const Code &braces, bool mayConvert) {
    if (mayConvert)
        claim("no_temporaries", "false", copyInto(name, "{" + braces + "}").code());
    buildFrom({name}, braces);
}

// `return` converts as an initialiser does, whatever the two types turn out to be.
void Splitter::buildFrom(const Destination &destination, const Code &value) {
    const std::string &name = destination.name;
    const Code converter = step_.captures(value) + "() -> typename decltype(" + name +
                           ")::unqualified { return " + value + "; }";
    if (destination.fit == Fit::Result)
        run(name + ".give(" + converter + "); ");
    else if (destination.mayBeVoid)
        run("yc::impl::build_by(" + name + ", " + step_.captures(value) +
            "() -> decltype(auto) { return " + value + "; }); ");
    else
        initialize(copyInto(
            name, "{" + (destination.fit == Fit::Unknown ? converter + "()" : value) + "}"));
}

bool Splitter::isBuiltByElement(const Expr *expression, Keep keep) {
    const InitListExpr *list = bracesOf(expression);
    if (list != nullptr && isDependent(list))
        return needs(list, keep) && file_.catalog.instances().elements(list) != nullptr;
    if (list == nullptr || list != expression || list->isTransparent())
        return false;
    bool hasObject = false;
    for (const Expr *element : list->inits()) {
        hasObject = hasObject || needsItsPlace(file_.ast, element);
        if (hasObject && needs(element, keep))
            return hasSeparateElements(file_.ast, list);
    }
    return false;
}

// Each element destroys itself until the whole is complete.
void Splitter::buildByElement(const std::string &whole, const InitListExpr *list) {
    std::vector<std::string> elements;
    step_.beginParts(whole);
    const auto add = [&](const std::string &access, QualType type, const Expr *value) {
        const std::string name = elements.emplace_back(fresh("yc_element"));
        run(name + ".aim_at((*" + whole + ")" + access + "); ");
        const Expr *written = value != nullptr ? asWritten(value) : nullptr;
        const auto *construction = dyn_cast_or_null<CXXConstructExpr>(written);
        const bool isOmitted =
            written == nullptr || isa<ImplicitValueInitExpr>(written) ||
            (construction != nullptr && construction->getParenOrBraceRange().isInvalid()) ||
            file_.text.is(file_.text.range(written).begin, "}");
        if (const auto *unsaid = dyn_cast_or_null<CXXDefaultInitExpr>(value))
            buildFromText(name, type, spellDefault(unsaid).value_or(""));
        else if (isOmitted)
            initialize(copyInto(name, "{}"));
        else
            into({name}, value, Keep::Temporaries);
        declare(step_.declareSlot(SlotKind::Element, spelled(type, list), name,
                                  {name, "an element that is built before its whole"}));
    };

    if (const ConstantArrayType *array = file_.ast.getAsConstantArrayType(list->getType())) {
        const unsigned given = list->getNumInits();
        for (unsigned i = 0; i < given; ++i)
            add("[" + std::to_string(i) + "]", array->getElementType(), list->getInit(i));
        if (const llvm::APInt left = array->getSize() - given; left != 0)
            add("[" + std::to_string(given) + "]",
                file_.ast.getConstantArrayType(array->getElementType(), left, nullptr,
                                               ArraySizeModifier::Normal, 0),
                nullptr);
    } else {
        for (const FieldDecl *field : list->getType()->getAsCXXRecordDecl()->fields())
            add("." + field->getNameAsString(), field->getType(),
                list->getInit(field->getFieldIndex()));
    }
    for (const std::string &element : elements)
        run(element + ".set_built(false); ");
    run(whole + ".set_built(); ");
    hasTemporaries_ = true;
}

// Clang has not converted the value, so a temporary of another type has to be held first.
std::string Splitter::holdConverted(const Code &target, QualType known, const Expr *value) {
    const std::string name = fresh("yc_value");
    const Expr *bare = value->IgnoreParens();
    const bool isKnown = !known.isNull() && !known->isDependentType();
    const bool isSame = isKnown && !isDependent(value) && value->isPRValue() && hasType(value) &&
                        file_.ast.hasSameUnqualifiedType(known, value->getType());
    if (isSame && !held_.contains(value)) {
        into({name}, value, Keep::Temporaries);
        declareTemporary(name, target, value);
        return name;
    }
    const bool mayBeObject =
        hasType(value) && !isStable(file_.ast, value) && !isa<CXXDependentScopeMemberExpr>(bare) &&
        (isDependent(value) || (value->isPRValue() && value->getType()->isRecordType()));
    Code type;
    Code text;
    if (mayBeObject) {
        text = held_.contains(value) ? held_[value] : holdValue(value);
        const std::string &slot = text.pieces().front().text;
        type = "yc::impl::storage_after<" + target + ", typename decltype(" +
               slot.substr(0, slot.find('.')) + ")::type>";
    } else {
        text = rest(value, Keep::Temporaries);
        const std::optional<Code> source = hasType(value) ? typeOf(value) : std::nullopt;
        type = isKnown && !known->isReferenceType()
                   ? target
                   : "yc::impl::storage_for<" + target + ", " +
                         source.value_or("yc::impl::untyped_initializer") + ">";
    }
    declareTemporary(name, type, value);
    if (isBraced(value))
        buildFromBraces(name, text, !isKnown || isDependent(value));
    else
        buildFrom({name, isKnown && known->isRecordType() ? Fit::Class : Fit::Unknown}, text);
    return name;
}

} // namespace yieldc::cxx
