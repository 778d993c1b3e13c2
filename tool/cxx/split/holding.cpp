// The part of the Splitter that gives a value a slot, and finds a type for it.
#include "cxx/ast/bit_fields.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/braces.h"
#include "cxx/split/operand_order.h"
#include "cxx/split/splitter.h"

namespace yieldc::cxx {

using namespace clang;

const Splitter::Held *Splitter::held(const Expr *expression) const {
    const auto found = held_.find(expression);
    return found != held_.end() ? &found->second : nullptr;
}

void Splitter::declareTemporary(const std::string &name, const Code &type, const Expr *origin,
                                Lasts lasts) {
    const unsigned line = file.program.source.lineOf(file.text.range(origin).begin);
    actions.declare(declaration::Slot{SlotKind::Tracked,
                                      name,
                                      checkedSlotType(type, origin),
                                      {name, "a temporary on line " + std::to_string(line)}});
    if (extendsAll)
        return;
    if (lasts == Lasts::Expression)
        actions.noteTemporary(name);
    else if (const Code unless = extendedUnless.lookup(origin); !unless.empty())
        actions.noteTemporary(name, unless);
}

void Splitter::declareFlag(const std::string &name) {
    actions.declare(declaration::Slot{body.onStack ? SlotKind::InFrame : SlotKind::Scalar,
                                      name,
                                      "bool",
                                      {name, "the outcome of a test"}});
}

bool Splitter::mayBindToCopy(const Expr *value) const {
    return mayLackAnAddress(file.catalog.instances(), value) && isRepeatable(value);
}

Code Splitter::checkedSlotType(const Code &type, const Expr *value) const {
    if (!mayBindToCopy(value))
        return type;
    return "typename decltype(yc::impl::never_to_a_copy<" + type +
           ">::copy_a_bit_field_or_packed_member_first(" + repeated(file.text.code(value)) +
           "))::type";
}

Code Splitter::spelled(QualType type, const Expr *origin) {
    const std::optional<std::string> name = spell(file.ast, type);
    if (!name)
        obstacle(origin, "keeps a temporary across a suspension whose type has no name");
    return name.value_or("void");
}

std::optional<Code> Splitter::typeOf(const Expr *expression) const {
    const Expr *written = asWritten(expression);
    if (const Held *early = held(written); early != nullptr && isDependent(written))
        return "YC_TYPE_OF(" + repeated(early->value) + ")";
    const bool isKnown = !isDependent(written);
    // What a typedef stands for is up to the compiler, so it is asked wherever it can be.
    if (isKnown && written->isPRValue() && written->getType()->isBuiltinType() &&
        !(isRepeatable(written) && anyWritten(written, hasIndirectNumberType)))
        return spellBuiltinTypeOf(file.ast, written);
    if (isRepeatable(written)) {
        const Code type = "YC_TYPE_OF(" + repeated(file.text.code(written)) + ")";
        return isAlwaysBitField(file.catalog.instances(), written) ? "yc::impl::plain<" + type + ">"
                                                                   : type;
    }
    const auto name =
        isKnown ? spell(file.ast, file.ast.getReferenceQualifiedType(written)) : std::nullopt;
    const bool hasLambda = anyWritten(written, llvm::IsaPred<LambdaExpr>);
    // A type that comes with a lambda may be private, or local to another function.
    return name && (!hasLambda || written->getType()->isArithmeticType() ||
                    isa<ConditionalOperator>(initializerOf(written)))
               ? std::optional<Code>(*name)
               : std::nullopt;
}

Code Splitter::hold(const Expr *expression) {
    if (keepsWhole || held(expression) != nullptr || isStable(file.ast, expression) ||
        boundTemporary(expression) != nullptr || isa<CXXStdInitializerListExpr>(expression))
        return rest(expression, Keep::Temporaries);
    if (isa<PackExpansionExpr>(expression)) {
        if (expression->HasSideEffects(file.ast, /*IncludePossibleEffects=*/false))
            obstacle(expression, "expands a pack before a suspension");
        return rest(expression, Keep::Temporaries);
    }
    if (!file.catalog.instances().lastingArrays(expression).empty())
        return rest(expression, Keep::Temporaries);
    if (isa<InitListExpr>(expression) &&
        (isDependent(expression) || expression->getType()->isArrayType() ||
         !isBuiltByElement(*this, expression, Keep::Temporaries))) {
        std::vector<TokenEdit> edits;
        for (const Expr *element : operandsOf(expression).all)
            edits.push_back({file.text.range(element),
                             isDependent(expression) ? finishInOrder(*this, element, expression)
                                                     : hold(element)});
        std::erase_if(edits, [](const TokenEdit &edit) { return edit.range.empty(); });
        return file.text.spliced(file.text.range(expression), std::move(edits));
    }
    if (givesVoid(expression)) {
        discard(expression, Keep::Temporaries);
        return "(void)0";
    }
    if (isDependent(expression))
        return valueIn(holdValue(expression));
    if (expression->refersToBitField() || expression->refersToVectorElement())
        obstacle(expression, "names a bit-field before a suspension, and uses it after");
    const Expr *written = asWritten(expression);
    if (!isBraced(expression) &&
        (expression->isGLValue() ? written->getValueKind() == expression->getValueKind()
                                 : !isConverted(file.ast, expression)))
        return valueIn(holdValue(expression));
    // A class's name may be private, or missing. A number's typedef may differ by compiler, so it
    // is held as it is written, and converted where it is used. But braces would refuse that of a
    // constant or a bit-field as narrowing.
    if (const auto type = typeOf(written);
        type && hasType(written) &&
        (written->getType()->isArithmeticType()
             ? expression->isPRValue() && expression->getType()->isArithmeticType() &&
                   !isBraced(expression) && anyWritten(written, hasIndirectNumberType) &&
                   !expression->isEvaluatable(file.ast) && !written->refersToBitField()
             : file.ast.hasSameUnqualifiedType(written->getType(), expression->getType()))) {
        const std::string name = fresh("yc_value");
        into({name}, expression, Keep::Temporaries);
        declareTemporary(name, "yc::impl::plain<" + *type + ">", expression);
        return valueIn(name);
    }
    return holdAs(file.ast.getReferenceQualifiedType(expression), expression);
}

std::string Splitter::holdValue(const Expr *expression, Lasts lasts) {
    const std::string name = fresh("yc_value");
    const std::optional<Code> type = typeOf(expression);
    // `T(a)` may be a cast, so it can't be built in its slot by a constructor.
    if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression->IgnoreParens());
        type && file.isHeader && !file.ast.getLangOpts().CPlusPlus17 && named != nullptr &&
        named->getNumArgs() == 1 && !named->isListInitialization() &&
        named->getTypeAsWritten()->isTemplateTypeParmType())
        actions.add(
            action::Evaluate{"sizeof(yc::impl::must_move<" + *type + ">)", /*hasEffect=*/false});
    const Code found = into({.name = name, .wantsType = !type}, expression, Keep::Temporaries);
    declareTemporary(name, type.value_or(found), expression, lasts);
    return name;
}

Code Splitter::holdAs(QualType type, const Expr *expression, Lasts lasts) {
    const std::string name = fresh("yc_value");
    into({name}, expression, Keep::Temporaries);
    declareTemporary(name, spelled(type, expression), expression, lasts);
    return type->isArrayType() ? "*" + name : valueIn(name);
}

Code Splitter::holdConstruction(const MaterializeTemporaryExpr *extended, Range brackets) {
    const std::string name = fresh("yc_value");
    into({.name = name, .directInitializer = brackets}, extended->getSubExpr(), keepForVariable());
    declareTemporary(name, spelled(extended->getType(), extended), extended, Lasts::Variable);
    return valueIn(name);
}

Code Splitter::holdTemporary(const MaterializeTemporaryExpr *temporary, Keep keep) {
    const Expr *value = temporary->getSubExpr();
    const Expr *core = initializerOf(value);
    const Lasts lasts = demands.isExtended(temporary) ? Lasts::Variable : Lasts::Expression;
    if (const auto *braces = dyn_cast<InitListExpr>(core);
        braces != nullptr && !isDependent(braces) && isClassValue(braces) &&
        braces->isTransparent())
        core = initializerOf(braces->getInit(0));
    // What is built by actions anyway is bound where it lies.
    const bool isInSlot = needs(core, Keep::Nothing) &&
                          (file.catalog.isSuspension(core) || isa<ConditionalOperator>(core) ||
                           isBuiltByElement(*this, core, Keep::Nothing) ||
                           (demands.sequencing(core) && isClassValue(core) &&
                            !isMovable(file.sema, core->getType())));
    if (keep == Keep::Nothing && lasts == Lasts::Expression && !isInSlot)
        return rest(value, Keep::Nothing);
    return isBraced(value) || isConverted(file.ast, value)
               ? holdAs(temporary->getType(), value, lasts)
               : valueIn(holdValue(value, lasts));
}

// Clang has not converted the value, so a temporary of another type has to be held first.
std::string Splitter::holdConverted(const Code &target, QualType known, const Expr *value) {
    using Fit = Destination::Fit;
    const std::string name = fresh("yc_value");
    const bool isKnown = !known.isNull() && !known->isDependentType();
    const bool isSame = isKnown && !isDependent(value) && value->isPRValue() && hasType(value) &&
                        file.ast.hasSameUnqualifiedType(known, value->getType());
    if (isSame && held(value) == nullptr) {
        into({name}, value, Keep::Temporaries);
        declareTemporary(name, target, value);
        return name;
    }
    const bool mayBeObject = hasType(value) && !isStable(file.ast, value) &&
                             !isa<CXXDependentScopeMemberExpr>(value->IgnoreParens()) &&
                             (isDependent(value) || isClassValue(value));
    Code type;
    Code text;
    if (mayBeObject) {
        const std::string source = held(value) != nullptr ? held(value)->slot : holdValue(value);
        text = valueIn(source);
        type = "yc::impl::storage_after<" + target + ", typename decltype(" + source + ")::type>";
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
