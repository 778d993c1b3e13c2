#include "cxx/split/dependent_operands.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/operand_order.h"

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

// What every instantiation converts the operand to, or binds it as.
std::optional<Code> convertedType(const Body &body, const Expr *operand) {
    const File &file = body.file;
    const Instances &instances = file.catalog.instances();
    const QualType converted = instances.temporary(operand)->converted;
    const auto isAlways = [&](llvm::function_ref<QualType(const FunctionDecl *)> wanted) {
        return llvm::all_of(instances.copiesOfOperand(operand), [&](Instances::Copy copy) {
            const QualType type = wanted(copy.function);
            return !type.isNull() &&
                   file.ast.hasSameUnqualifiedType(copy.expression->getType(), type);
        });
    };
    for (const TemplateTypeParmDecl *parameter : typeParametersOf(body.routine.function)) {
        const auto argumentIn = [&](const FunctionDecl *instance) {
            const MultiLevelTemplateArgumentList all =
                file.sema.getTemplateInstantiationArgs(instance);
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
        isAlways([&](const FunctionDecl *) { return converted; }) ? spell(file.ast, converted)
                                                                  : std::nullopt;
    return name ? std::optional<Code>(*name) : std::nullopt;
}

// Takes no room where the parameter needs no temporary. `value` can be evaluated twice.
Code holdConversion(Splitter &splitter, const Code &parameter, const Expr *operand,
                    const Code &value) {
    const std::string name = splitter.fresh("yc_converted");
    splitter.declareTemporary(
        name, "yc::impl::conversion<" + parameter + ", YC_TYPE_OF(" + repeated(value) + ")>",
        operand);
    splitter.actions.add(action::Convert{action::Convert::Into::SlotIfAny, name, repeated(value)});
    return "yc::impl::converted_or(" + name + ", " + value + ")";
}

} // namespace

Code holdPossibleTemporary(Splitter &splitter, const Expr *operand, const Expr *user) {
    const File &file = splitter.file;
    if (isa<PackExpansionExpr>(operand)) {
        splitter.obstacle(operand, "keeps the temporaries of a pack across a suspension");
        return {};
    }
    if (isCopiedArgument(file.ast, operand, user))
        return splitter.holdAs(operand->getType(), operand);
    const Instances::Temporary *known = file.catalog.instances().temporary(operand);
    const bool isExtended = splitter.demands.isExtended(operand, user);
    const Lasts lasts = isExtended ? Lasts::Variable : Lasts::Expression;
    if (known == nullptr || known->converted.isNull())
        return valueIn(splitter.holdValue(operand, lasts));
    const std::optional<Code> type = convertedType(splitter.body, operand);
    if (!type || (isExtended && hasType(operand) && isDependent(operand))) {
        splitter.obstacle(operand,
                          "keeps a temporary across a suspension that only an instantiation shows");
        return {};
    }
    if (hasType(operand) && isDependent(operand) &&
        !isAlwaysBitField(file.catalog.instances(), operand))
        return holdConversion(splitter, "yc::impl::same<" + *type + "> &&", operand,
                              splitter.hold(operand));
    const std::string name = splitter.fresh("yc_value");
    splitter.into({.name = name, .fit = Destination::Fit::Unknown, .type = *type}, operand,
                  Keep::Temporaries);
    splitter.declareTemporary(name, *type, operand, lasts);
    return valueIn(name);
}

void holdDiscarded(Splitter &splitter, const Expr *expression) {
    const std::string name = splitter.fresh("yc_value");
    const std::optional<Code> type = splitter.typeOf(expression);
    const bool mayBeVoid =
        splitter.file.isHeader && !isa<CXXUnresolvedConstructExpr>(expression->IgnoreParens());
    const Code found = splitter.into({.name = name, .wantsType = !type, .mayBeVoid = mayBeVoid},
                                     expression, Keep::Temporaries);
    splitter.declareTemporary(name, type.value_or(found), expression);
}

// The type of a function object shows its parameters, unless it has several signatures.
Code rebuildCallOfObject(Splitter &splitter, const CallExpr *call, Code &proof) {
    const EditedText &text = splitter.file.text;
    const Code callee = "YC_TYPE_OF(" + repeated(text.code(call->getCallee())) + ")";
    std::vector<TokenEdit> edits;
    if (splitter.demands.of(call).suspends && isDependent(call))
        edits.push_back(
            {text.range(call->getCallee()), finishInOrder(splitter, call->getCallee(), call)});
    bool isCovered = true;
    for (const auto &[index, argument] : llvm::enumerate(call->arguments())) {
        const bool isHeld = splitter.demands.mayBeTemporary(argument, call);
        const auto *name = dyn_cast<DeclRefExpr>(argument);
        Code value = isHeld ? valueIn(splitter.holdValue(argument))
                            : splitter.rest(argument, Keep::Temporaries);
        if (isHeld || isa<StringLiteral>(argument) ||
            (name != nullptr && !isa<EnumConstantDecl, NonTypeTemplateParmDecl>(name->getDecl()) &&
             isDependent(argument)))
            value = holdConversion(splitter,
                                   "yc::impl::parameter_of_object<" + callee + ", " +
                                       std::to_string(index) + ">",
                                   argument, value);
        else
            isCovered = false;
        edits.push_back({text.range(argument), value});
    }
    if (isCovered)
        proof =
            "yc::impl::takes<" + callee + ", " + std::to_string(call->getNumArgs()) + ">::value";
    return text.spliced(text.range(call), std::move(edits));
}

} // namespace yieldc::cxx
