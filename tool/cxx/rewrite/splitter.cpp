#include "cxx/rewrite/splitter.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/dependent.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Completes "suspends in ...".
const char *unsplittable(const File &file, const Expr *expression) {
    if (const Expr *call = impliedCall(expression);
        call != nullptr && (file.catalog.isSuspension(call) || hasDestructor(call->getType())))
        return "a comparison that C++20 rewrites";
    if (isa<StmtExpr>(expression))
        return "a statement expression";
    if (isa<BinaryConditionalOperator>(expression))
        return "a ?: without a middle operand";
    if (isa<CXXFoldExpr, PackExpansionExpr>(expression))
        return "the expansion of a pack";
    if (isa<ChooseExpr, GenericSelectionExpr, PseudoObjectExpr, CXXTypeidExpr>(expression))
        return "an expression that chooses what to evaluate";
    return nullptr;
}

// A ?: with a dependent condition has no type yet, but its arms may.
bool isVoid(const Expr *expression) {
    expression = expression->IgnoreParens();
    if (const auto *choice = dyn_cast<ConditionalOperator>(expression))
        return isVoid(choice->getTrueExpr()) && isVoid(choice->getFalseExpr());
    return !isDependent(expression) && expression->getType()->isVoidType();
}

bool isDependentObject(const File &file, const Expr *expression) {
    return file.catalog.instances().temporary(expression) != nullptr ||
           file.catalog.instances().makesObject(expression->IgnoreParens()) ||
           (file.isHeader && mayMakeObject(expression));
}

// In a template, Clang leaves out the conversion that reads a pointer variable.
bool isLoadedPointer(const Expr *base) {
    return asWritten(base)->getType()->isPointerType() && base->isPRValue() &&
           (!base->isTypeDependent() || isa<CXXThisExpr>(base->IgnoreParens()));
}

bool followsType(const Expr *operand, const Expr *user) {
    const auto *allocation = dyn_cast<CXXNewExpr>(user);
    const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(user);
    const auto *construction = dyn_cast<CXXConstructExpr>(initializerOf(operand));
    return (isa<InitListExpr, CXXStdInitializerListExpr>(initializerOf(operand)) ||
            (construction != nullptr && construction->isStdInitListInitialization())) &&
           isBraced(operand) &&
           ((allocation != nullptr && allocation->getInitializer() == operand &&
             allocation->getDirectInitRange().isInvalid()) ||
            (conversion != nullptr && conversion->isListInitialization()) ||
            isa<CompoundLiteralExpr>(user));
}

bool isClassValue(const Expr *expression) {
    return !isDependent(expression) && expression->isPRValue() &&
           expression->getType()->isRecordType();
}

} // namespace

bool Splitter::needs(const Expr *expression, Keep keep) {
    const Demands its = demands_.of(expression);
    return !keepsWhole_ &&
           (its.suspends || its.extended || (keep == Keep::Temporaries && its.temporaries));
}

bool Splitter::needs(const Expr *operand, const Expr *user, Keep keep) {
    return needs(operand, keep) ||
           (!keepsWhole_ &&
            ((keep == Keep::Temporaries && demands_.mayBeTemporary(operand, user)) ||
             demands_.isExtended(operand, user)));
}

void Splitter::obstacle(const Expr *where, std::string what) {
    obstacles.push_back({toModel(where->getExprLoc()), std::move(what)});
}

void Splitter::declareTemporary(const std::string &name, const Code &type, const Expr *origin,
                                bool isExtended) {
    const unsigned line = file_.program.source.lineOf(file_.text.range(origin).begin);
    declare(step_.declareSlot(SlotKind::Tracked, checkedSlotType(type, origin), name,
                              {name, "a temporary on line " + std::to_string(line)}));
    hasTemporaries_ = true;
    if (!isExtended && !extendsAll)
        temporaries_.push_back(name);
}

bool Splitter::mayBindToCopy(const Expr *value) const {
    return mayLackAnAddress(file_.catalog.instances(), value) && isRepeatable(value);
}

Code Splitter::checkedSlotType(const Code &type, const Expr *value) const {
    if (!mayBindToCopy(value))
        return type;
    return "typename decltype(yc::impl::never_to_a_copy<" + type +
           ">::copy_a_bit_field_or_packed_member_first(" + repeated(file_.text.code(value)) +
           "))::type";
}

void Splitter::declareFlag(const std::string &name) {
    declare(step_.declareSlot(step_.onStack ? SlotKind::InFrame : SlotKind::Scalar, "bool", name,
                              {name, "the outcome of a test"}));
    hasTemporaries_ = true;
}

void Splitter::initialize(const Initialization &initialization) {
    const bool isFirst = statements_.empty();
    run(initialization.code() + "; ");
    if (isFirst)
        soleInitialization_ = initialization;
}

void Splitter::endTemporaries(std::size_t first) {
    for (; temporaries_.size() > first; temporaries_.pop_back())
        run(temporaries_.back() + ".reset(); ");
}

// A callee lies after all the slots, so the callees of one expression share their bytes.
Code Splitter::takeDeclarations() {
    for (const Call &each : std::exchange(calls_, {}))
        declareAlias(each.name,
                     "yc::impl::" + each.kind + "<" + each.key + step_.nextPart(each.part) + ">");
    return std::exchange(declarations_, {}) + std::exchange(stages_, {});
}

Code Splitter::spelled(QualType type, const Expr *origin) {
    const std::optional<std::string> name = spell(file_.ast, type);
    if (!name)
        obstacle(origin, "keeps a temporary across a suspension whose type has no name");
    return name.value_or("void");
}

std::optional<Code> Splitter::typeOf(const Expr *expression) const {
    const Expr *written = asWritten(expression);
    if (const auto early = held_.find(written); early != held_.end() && isDependent(written))
        return "YC_TYPE_OF(" + repeated(early->second) + ")";
    const bool isKnown = !isDependent(written);
    // What a typedef stands for is up to the compiler, so it is asked wherever it can be.
    if (isKnown && written->isPRValue() && written->getType()->isBuiltinType() &&
        !(isRepeatable(written) && anyWritten(written, hasIndirectNumberType)))
        return spellBuiltinTypeOf(file_.ast, written);
    if (isRepeatable(written)) {
        const Code type = "YC_TYPE_OF(" + repeated(file_.text.code(written)) + ")";
        return isAlwaysBitField(file_.catalog.instances(), written)
                   ? "yc::impl::plain<" + type + ">"
                   : type;
    }
    const auto name =
        isKnown ? spell(file_.ast, file_.ast.getReferenceQualifiedType(written)) : std::nullopt;
    const bool hasLambda =
        anyWritten(written, [](const Stmt *part) { return isa<LambdaExpr>(part); });
    // A type that comes with a lambda may be private, or local to another function.
    return name && (!hasLambda || written->getType()->isArithmeticType() ||
                    isa<ConditionalOperator>(initializerOf(written)))
               ? std::optional<Code>(*name)
               : std::nullopt;
}

Code Splitter::rest(const Expr *expression, Keep keep) {
    if (const auto early = held_.find(expression); early != held_.end())
        return early->second;
    if (keepsWhole_)
        return whole(expression);
    if (!needs(expression, keep))
        return file_.text.code(expression);

    if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expression))
        return holdTemporary(temporary, keep);
    if (file_.catalog.isSuspension(expression)) {
        if (isClassValue(expression) && markerOf(expression) == Marker::None &&
            !isMovable(file_.sema, expression->getType()))
            obstacle(expression, "passes on a coroutine's result that can't be moved");
        return suspension(cast<CallExpr>(expression));
    }
    if (const char *what = unsplittable(file_, expression)) {
        if (demands_.of(expression).suspends || demands_.of(expression).extended)
            obstacle(expression, std::string("suspends in ") + what);
        else
            obstacle(expression,
                     std::string("keeps a temporary across a suspension that is made in ") + what);
        return {};
    }
    if (const auto operation = demands_.sequencing(expression)) {
        assumeBuiltIn(expression);
        if (operation->kind == BO_Comma) {
            discard(operation->left, Keep::Temporaries);
            return (hasClaimedOrder_ ? "(yc::impl::ran_early(), " : "(") +
                   rest(operation->right, keep) + ")";
        }
        if (needs(operation->right, expression, keep))
            return logical(*operation, expression);
    }
    if (const auto *conversion = dyn_cast<CastExpr>(expression);
        conversion != nullptr && conversion->getCastKind() == CK_ToVoid &&
        keep == Keep::Temporaries) {
        discard(conversion->getSubExpr(), Keep::Temporaries);
        return "(void)0";
    }
    const auto *load = dyn_cast<ImplicitCastExpr>(expression);
    const bool isLoad = load != nullptr && load->getCastKind() == CK_LValueToRValue;
    if (const auto *choice =
            dyn_cast<ConditionalOperator>(isLoad ? load->getSubExpr()->IgnoreParens() : expression);
        choice != nullptr &&
        (needs(choice->getTrueExpr(), keep) || needs(choice->getFalseExpr(), keep))) {
        if (isClassValue(expression) && !isMovable(file_.sema, expression->getType()))
            obstacle(expression, "passes on the value of a ?: that can't be moved");
        return hold(expression);
    }
    if (isBuiltAsWritten(expression, keep))
        return holdValue(expression);
    if (isBuiltByElement(expression, keep) && isDependent(expression)) {
        if (isa<CXXUnresolvedConstructExpr>(expression))
            return holdValue(expression);
        if (file_.catalog.instances().isList(cast<InitListExpr>(expression)))
            return holdList(expression);
    } else if (isBuiltByElement(expression, keep) && !expression->getType()->isArrayType()) {
        if (!isMovable(file_.sema, expression->getType()))
            obstacle(expression, "suspends while it builds an argument that can't be moved");
        return holdAs(expression->getType(), expression);
    }
    if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(expression)) {
        const auto *array = cast<MaterializeTemporaryExpr>(list->getSubExpr());
        const bool isExtended = array->getStorageDuration() == SD_Automatic;
        if (keep == Keep::Temporaries || isExtended ||
            isBuiltByElement(initializerOf(array->getSubExpr()), Keep::Nothing))
            return "yc::impl::list_over(" +
                   holdAs(array->getType(), array->getSubExpr(), isExtended) + ")";
    }
    const auto *construction = dyn_cast<CXXConstructExpr>(expression);
    if (construction != nullptr && construction->isStdInitListInitialization() &&
        isa<CXXStdInitializerListExpr>(operandsOf(construction).all.front())) {
        const Code list = rest(construction->getArg(0), keep);
        return "yc::impl::same<" + spelled(construction->getType(), construction) + ">(" + list +
               ")";
    }
    return keep == Keep::Temporaries
               ? rebuildKeepingTemporaries(expression)
               : rebuild(expression, file_.text.range(expression), Keep::Nothing);
}

Code Splitter::rebuildKeepingTemporaries(const Expr *expression) {
    if (!file_.isHeader || !mayConvertOperands(file_.ast, expression))
        return rebuild(expression, file_.text.range(expression), Keep::Temporaries);
    Code proof = areScalars(expression);
    const Code text = callsObject(expression)
                          ? rebuildCallOfObject(cast<CallExpr>(expression), proof)
                          : rebuild(expression, file_.text.range(expression), Keep::Temporaries);
    claim("no_temporaries", proof, text);
    return text;
}

void Splitter::checkUnwritten(const Expr *expression) {
    if (!demands_.of(expression).suspends)
        return;
    const bool isOpen = isDependent(expression);
    if (isOpen && isa<InitListExpr, ParenListExpr, CXXUnresolvedConstructExpr>(expression)) {
        const bool omits = llvm::any_of(expression->children(), llvm::IsaPred<DesignatedInitExpr>);
        claim("in_order", omits ? "false" : "true", "0");
    }
    bool isAfter = false;
    for (const Expr *part : isOpen ? llvm::to_vector(operandsOf(expression).all)
                                   : llvm::to_vector(sequenceOf(expression))) {
        if ((isOpen ? file_.catalog.instances().followsUnwritten(part) : isAfter) &&
            demands_.of(part).suspends)
            obstacle(part, "suspends after an initialiser or a conversion that is not written out");
        isAfter = isAfter || (!isOpen && isRunningDefault(file_.ast, part));
    }
}

// Puts an expression together again from what is left of its operands. In `a[i++] << wait()`, the
// second operand needs statements, so a statement has to *finish* the first before them:
//
//     YC_BUILD(yc_value){a[i++]}; ...wait()... yc_value.take() << yc_returned.take()
//
// A class value is spared that where the order is open, since it would then have to be moved into
// its parameter.
Code Splitter::rebuild(const Expr *expression, Range range, Keep keep) {
    checkUnwritten(expression);
    const OrderedOperands operands = operandsOf(expression);
    if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression))
        listTypes_[bracesOf(named)] = named->getTypeAsWritten();
    if (const auto *allocation = dyn_cast<CXXNewExpr>(expression))
        listTypes_[allocation->getInitializer()] = allocation->getAllocatedType();
    const auto isWork = [&](const Expr *each) { return needs(each, expression, keep); };
    std::size_t end = operands.all.size();
    while (end > 0 && !isWork(operands.all[end - 1]))
        --end;
    const auto hasEffects = [&](const Expr *each) { return each->HasSideEffects(file_.ast); };
    std::size_t effectsLeft = 0; // among the operands that stay where they are
    for (std::size_t i = operands.ordered; i < operands.all.size(); ++i)
        effectsLeft +=
            static_cast<std::size_t>(!isWork(operands.all[i]) && hasEffects(operands.all[i]));

    std::vector<TokenEdit> edits;
    for (std::size_t i = 0; i < end; ++i) {
        const Expr *each = operands.all[i];
        const bool isOrdered = i < operands.ordered;
        const bool isLast = i + 1 == end;
        if (isOrdered && !isLast && isDependent(expression) && each != operands.arrowBase) {
            const Code held = holdInOrder(each, expression);
            edits.push_back({file_.text.range(each),
                             file_.isHeader ? readIfBuiltIn(held, each, expression) : held});
            continue;
        }
        if (!isWork(each) && (!isOrdered || (isStable(file_.ast, each) &&
                                             !(each == operands.arrowBase &&
                                               (each->isTypeDependent() || each->isGLValue())))))
            continue;
        const bool isFinished =
            isOrdered
                ? !isLast
                : !isClassValue(each) &&
                      (!isLast || (effectsLeft > 0 && isa<CallExpr, CXXConstructExpr>(expression) &&
                                   !isDependent(each)));
        edits.push_back(
            {file_.text.range(each),
             operand(each, expression,
                     {.isArrowBase = each == operands.arrowBase, .isFinished = isFinished}, keep)});
    }
    std::erase_if(edits, [](const TokenEdit &edit) { return edit.range.empty(); });
    if (keep == Keep::Temporaries && leavesOutTemporary(expression))
        edits.push_back({{range.end - 1, range.end - 1}, holdDefaults(expression)});
    if (keep == Keep::Temporaries && !file_.catalog.instances().withDefaults(expression).empty())
        edits.push_back({{range.end - 1, range.end - 1}, holdSeenDefaults(expression)});
    return file_.text.spliced(range, std::move(edits));
}

Code Splitter::operand(const Expr *operand, const Expr *user, OperandRole role, Keep keep) {
    if (role.isArrowBase && !isLoadedPointer(operand) &&
        (role.isFinished || (keep == Keep::Temporaries && demands_.givesProxy(operand))))
        return objectPointer(operand, /*isArrow=*/true);
    if (followsType(operand, user))
        return restAfterType(operand, user, keep);
    const bool isBoundInPlace =
        !file_.isHeader && isClassValue(operand) && !isMovable(file_.sema, operand->getType());
    if ((keep == Keep::Temporaries || role.isFinished || isBoundInPlace ||
         demands_.isExtended(operand, user)) &&
        demands_.mayBeTemporary(operand, user))
        return holdPossibleTemporary(operand, user);
    if (!role.isFinished)
        return rest(operand, keep);
    if (isClassValue(operand) && !isa<InitListExpr>(operand) &&
        !isMovable(file_.sema, operand->getType()))
        obstacle(operand, "builds an argument that can't be moved before a suspension");
    return hold(operand);
}

// No slot's name can stand for the braces of `T{a, b}` or `new T{a, b}`, unless it has brackets
// too.
Code Splitter::restAfterType(const Expr *braces, const Expr *user, Keep keep) {
    const Expr *core = initializerOf(braces);
    const auto *list = dyn_cast<InitListExpr>(core);
    if (list != nullptr && (isa<CXXNewExpr>(user) || isDependent(list)) &&
        (isDependent(list) || !isMovable(file_.sema, list->getType()) ||
         !isRunningDefault(file_.ast, list) || !isBuiltByElement(list, keep)))
        return rebuild(list, file_.text.range(list), keep);
    const Code value = rest(braces, keep);
    const bool isReplaced = !value.empty() && value.pieces().front().kind == Code::Kind::Text;
    return isReplaced ? "(" + value + ")" : value;
}

Code Splitter::objectPointer(const Expr *base, bool isArrow) {
    const Expr *written = asWritten(base);
    const bool isSmart = isArrow && !isLoadedPointer(base);
    if (isArrow && !isSmart)
        return hold(base);
    const bool isValue = !isDependent(written) && written->isPRValue();
    const Code object = isValue || !isSmart || isDependent(written) || !isRepeatable(written)
                            ? hold(written)
                            : rest(written, Keep::Temporaries);
    if (!isSmart)
        return "yc::impl::address_of(" + object + ")";
    for (const Expr *proxy : proxiesOf(base))
        if (!file_.ast.getLangOpts().CPlusPlus17 && !isMovable(file_.sema, proxy->getType()))
            obstacle(base, "keeps what an operator-> returns, which C++14 would have to move");
    const std::string name = fresh("yc_object");
    declareTemporary(name, "yc::impl::arrows<YC_TYPE_OF(" + repeated(object) + ")>", base);
    initialize(constructIn(name, "{" + object + "}"));
    return "(*" + name + ").pointer()";
}

Code Splitter::hold(const Expr *expression) {
    if (const auto early = held_.find(expression); early != held_.end())
        return early->second;
    if (keepsWhole_ || isStable(file_.ast, expression) || boundTemporary(expression) != nullptr ||
        isa<CXXStdInitializerListExpr>(expression))
        return rest(expression, Keep::Temporaries);
    if (isa<PackExpansionExpr>(expression)) {
        if (expression->HasSideEffects(file_.ast, /*IncludePossibleEffects=*/false))
            obstacle(expression, "expands a pack before a suspension");
        return rest(expression, Keep::Temporaries);
    }
    if (isa<InitListExpr>(expression) &&
        (isDependent(expression) || expression->getType()->isArrayType() ||
         !isBuiltByElement(expression, Keep::Temporaries))) {
        std::vector<TokenEdit> edits;
        for (const Expr *element : operandsOf(expression).all)
            edits.push_back({file_.text.range(element), isDependent(expression)
                                                            ? holdInOrder(element, expression)
                                                            : hold(element)});
        std::erase_if(edits, [](const TokenEdit &edit) { return edit.range.empty(); });
        return file_.text.spliced(file_.text.range(expression), std::move(edits));
    }
    if (isVoid(expression)) {
        discard(expression, Keep::Temporaries);
        return "(void)0";
    }
    if (isDependent(expression))
        return holdValue(expression);
    if (expression->refersToBitField() || expression->refersToVectorElement())
        obstacle(expression, "names a bit-field before a suspension, and uses it after");
    const Expr *written = asWritten(expression);
    if (!isBraced(expression) &&
        (expression->isGLValue() ? written->getValueKind() == expression->getValueKind()
                                 : !isConverted(file_.ast, expression)))
        return holdValue(expression);
    // A class's name may be private, or missing. A number's typedef may differ by compiler, so it
    // is held as it is written, and converted where it is used.
    if (const auto type = typeOf(written);
        type && hasType(written) &&
        (written->getType()->isArithmeticType()
             ? expression->isPRValue() && expression->getType()->isArithmeticType() &&
                   !isBraced(expression) && anyWritten(written, hasIndirectNumberType) &&
                   !expression->isEvaluatable(file_.ast)
             : file_.ast.hasSameUnqualifiedType(written->getType(), expression->getType()))) {
        const std::string name = fresh("yc_value");
        into({name}, expression, Keep::Temporaries);
        declareTemporary(name, "yc::impl::plain<" + *type + ">", expression);
        return name + ".take()";
    }
    return holdAs(file_.ast.getReferenceQualifiedType(expression), expression);
}

// In the type and category that it is written in.
Code Splitter::holdValue(const Expr *expression, bool isExtended) {
    const std::string name = fresh("yc_value");
    const std::optional<Code> type = typeOf(expression);
    const Code found = into({.name = name, .wantsType = !type}, expression, Keep::Temporaries);
    declareTemporary(name, type.value_or(found), expression, isExtended);
    return name + ".take()";
}

Code Splitter::holdAs(QualType type, const Expr *expression, bool isExtended) {
    const std::string name = fresh("yc_value");
    into({name}, expression, Keep::Temporaries);
    declareTemporary(name, spelled(type, expression), expression, isExtended);
    return type->isArrayType() ? "*" + name : name + ".take()";
}

Code Splitter::holdConstruction(const MaterializeTemporaryExpr *extended, Range brackets) {
    const std::string name = fresh("yc_value");
    into({.name = name, .directInitializer = brackets}, extended->getSubExpr(), keepForVariable());
    declareTemporary(name, spelled(extended->getType(), extended), extended, /*isExtended=*/true);
    return name + ".take()";
}

Code Splitter::holdTemporary(const MaterializeTemporaryExpr *temporary, Keep keep) {
    const Expr *value = temporary->getSubExpr();
    const Expr *core = initializerOf(value);
    const bool isExtended = demands_.isExtended(temporary);
    // What is built by statements anyway is bound where it lies.
    const bool isInSlot = needs(core, Keep::Nothing) &&
                          (file_.catalog.isSuspension(core) || isa<ConditionalOperator>(core) ||
                           isBuiltByElement(core, Keep::Nothing) ||
                           (demands_.sequencing(core) && isClassValue(core) &&
                            !isMovable(file_.sema, core->getType())));
    if (keep == Keep::Nothing && !isExtended && !isInSlot)
        return rest(value, Keep::Nothing);
    return isBraced(value) || isConverted(file_.ast, value)
               ? holdAs(temporary->getType(), value, isExtended)
               : holdValue(value, isExtended);
}

Code Splitter::test(const Expr *condition, const Expr *user) {
    const Code value = operand(condition, user, {}, Keep::Temporaries);
    // Clang warns of `if ((a == b))`.
    return condition->isTypeDependent() || isa<ParenExpr>(asWritten(condition)) ||
                   !asWritten(condition)->getType()->isBooleanType()
               ? "static_cast<bool>(" + value + ")"
               : value;
}

Code Splitter::logical(const Sequencing &operation, const Expr *whole) {
    const std::string name = fresh("yc_test");
    declareFlag(name);
    buildFrom({name}, test(operation.left, whole));
    run(std::string(operation.kind == BO_LAnd ? "if (*" : "if (!*") + name + ") { ");
    const Code right = test(operation.right, whole);
    run("*" + name + " = " + right + "; } ");
    return name + ".take()";
}

void Splitter::discard(const Expr *expression, Keep keep) {
    const Expr *core = initializerOf(expression);
    const auto *conversion = dyn_cast<CastExpr>(core);
    const auto operation = demands_.sequencing(core);
    const auto *choice = dyn_cast<ConditionalOperator>(core);
    const bool isSplit =
        !keepsWhole_ && (keep == Keep::Temporaries || needs(expression, Keep::Nothing));
    if (isSplit && (keep == Keep::Temporaries || choice != nullptr) && isDependent(core) &&
        !file_.catalog.isSuspension(core) && !isVoid(core) &&
        isDependentObject(file_, expression)) {
        holdDiscarded(expression);
    } else if (isSplit && conversion != nullptr && conversion->getType()->isVoidType()) {
        discard(conversion->getSubExpr(), keep);
    } else if (isSplit && operation && operation->kind == BO_Comma) {
        assumeBuiltIn(core);
        discard(operation->left, Keep::Temporaries);
        discard(operation->right, keep);
    } else if (isSplit && choice != nullptr && needs(choice, keep)) {
        branch(choice, [&](const Expr *arm) {
            // Alone, an arm would lose the copy or conversion that the ?: gives it.
            if (isClassValue(arm) && isConverted(file_.ast, arm))
                holdAs(arm->getType(), arm);
            else
                discard(arm, keep);
        });
    } else if (isSplit && yieldEach(core)) {
        return;
    } else if (isSplit && file_.catalog.isSuspension(core)) {
        suspension(cast<CallExpr>(core));
    } else if (isSplit && keep == Keep::Temporaries && isClassValue(core) &&
               isNoticedObject(core)) {
        holdValue(expression);
    } else {
        const Code text = rest(expression, keep);
        const auto *binary = dyn_cast<BinaryOperator>(core);
        const bool acts =
            isa<CallExpr, CXXThrowExpr>(core) || (binary != nullptr && binary->isAssignmentOp());
        run(acts ? text + "; " : "(void)(" + text + "); ");
    }
}

} // namespace yieldc::cxx
