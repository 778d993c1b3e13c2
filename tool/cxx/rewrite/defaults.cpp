// Writes out default arguments, so that their temporaries can have slots. Given
// `open(string_view name = make_name())`:
//
//     open();     YC_BUILD(yc_value){::make_name()};
//                 YC_BUILD(yc_argument){yc_value.take()};
//                 ...call open with yc_argument.take()...
//
// The call has no tokens for them, so their text comes from Clang's tree; see ast/spelling.h.
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/rewrite/splitter.h"

namespace yieldc::cxx {

using namespace clang;

std::vector<Code> Splitter::defaultArguments(const CallExpr *call, const Callees &callees) {
    const auto defaults = spellDefaults(call, callees, step_.routine);
    if (!defaults)
        step_.unable(call->getExprLoc(), "a default argument of this coroutine can't be written "
                                         "here; pass it explicitly");
    return defaults.value_or(std::vector<Code>());
}

std::vector<Code> Splitter::holdDefaults(const CallExpr *call, const Callees &callees,
                                         const Code &key) {
    const FunctionDecl *callee = call->getDirectCallee() != nullptr
                                     ? call->getDirectCallee()
                                     : callees.coroutines.front()->function;
    std::vector<Code> values;
    for (const Code &text : defaultArguments(call, callees)) {
        const std::size_t index = argumentsOf(call).size() + values.size();
        values.push_back(
            holdDefault("yc::impl::parameter<" + key + ", " + std::to_string(index) + ">",
                        callee->getParamDecl(index), text.pieces().front().text, call));
    }
    return values;
}

// Those of an ordinary call, with a comma before each but the first argument.
Code Splitter::holdDefaults(const Expr *user) {
    const auto *construction = dyn_cast<CXXConstructExpr>(user);
    if (construction != nullptr && (construction->getParenOrBraceRange().isInvalid() ||
                                    construction->isStdInitListInitialization()))
        obstacle(user, "keeps the default argument of a conversion across a suspension");
    Code arguments;
    for (const Stmt *child : evaluatedChildren(user)) {
        const auto *unsaid = dyn_cast<CXXDefaultArgExpr>(child);
        if (unsaid == nullptr)
            continue;
        const ParmVarDecl *parameter = unsaid->getParam();
        const std::optional<std::string> text = spellDefault(parameter, step_.routine.function);
        if (!text)
            obstacle(user,
                     "keeps a default argument across a suspension that can't be written here");
        else
            arguments += (parameter->getFunctionScopeIndex() == 0 ? "" : ", ") +
                         holdDefault(spelled(parameter->getType(), user), parameter, *text, user);
    }
    return arguments;
}

Code Splitter::holdDefault(const Code &type, const ParmVarDecl *parameter, std::string text,
                           const Expr *origin) {
    const Expr *value =
        parameter->hasUninstantiatedDefaultArg() ? nullptr : parameter->getDefaultArg();
    if (const auto inner = innerTemporaries(parameter); !inner.empty()) {
        Replacements held;
        holdInside(value, inner, held, origin);
        text = spellValue(file_.ast, value, step_.routine.function, held).value_or(text);
    }
    const std::string name = fresh("yc_argument");
    const Expr *made = value != nullptr ? asWritten(value) : nullptr;
    // `T(a)` is built in its slot, since C++14 would need a move to return it.
    if (isa_and_nonnull<CXXTemporaryObjectExpr, CXXFunctionalCastExpr>(made) &&
        !isMovable(file_.sema, made->getType()) && text.starts_with("yc::impl::same<")) {
        const std::string own =
            "yc::impl::same<" + spell(file_.ast, made->getType()).value_or("") + ">";
        declareTemporary(name, own, origin);
        initialize(constructIn(name, text.substr(own.size())));
        return name + ".take()";
    }
    const bool isBraces = text.starts_with('{');
    declareTemporary(name,
                     "yc::impl::storage_for<" + type + ", " +
                         (isBraces ? "yc::impl::untyped_initializer" : "YC_TYPE_OF(" + text + ")") +
                         ">",
                     origin);
    buildFrom({name, isBraces ? Destination::Fit::Class : Destination::Fit::Unknown}, text);
    return name + ".take()";
}

// Gives a slot to each temporary below `part` that is to be kept, and to what must run before one.
void Splitter::holdInside(const Expr *part, ArrayRef<const MaterializeTemporaryExpr *> kept,
                          Replacements &held, const Expr *origin) {
    const auto holdsKept = [&](const Expr *each) {
        return anyWritten(each, [&](const Stmt *inner) { return llvm::is_contained(kept, inner); });
    };
    if (!holdsKept(part))
        return;
    const auto *binary = dyn_cast<BinaryOperator>(part);
    if (isa<AbstractConditionalOperator>(part) || arrowCall(part) != nullptr ||
        (binary != nullptr && (binary->isLogicalOp() || binary->isCommaOp())))
        obstacle(origin, "keeps a temporary inside a default argument across a suspension");
    const OrderedOperands operands = operandsOf(part);
    for (const auto &[index, operand] : llvm::enumerate(operands.all)) {
        holdInside(operand, kept, held, origin);
        if (index < operands.ordered && !isStable(file_.ast, operand) &&
            !llvm::is_contained(kept, boundTemporary(operand)) &&
            llvm::any_of(llvm::drop_begin(operands.all, index + 1), holdsKept))
            holdPart(operand, held, origin);
    }
    if (llvm::is_contained(kept, part))
        holdPart(part, held, origin);
}

void Splitter::holdPart(const Expr *part, Replacements &held, const Expr *origin) {
    const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
    const QualType type =
        temporary != nullptr ? part->getType() : file_.ast.getReferenceQualifiedType(part);
    const auto text = spellValue(file_.ast, part, step_.routine.function, held);
    const bool mayStayPut = temporary != nullptr && file_.ast.getLangOpts().CPlusPlus17;
    if (!text || (!mayStayPut && !type->isArrayType() && !isMovable(file_.sema, type)))
        obstacle(origin, "keeps a temporary inside a default argument across a suspension");
    const std::string name = fresh("yc_value");
    declareTemporary(name, spelled(type, origin), origin);
    buildFromText(name, type, text.value_or(""));
    // Clang prints braces in the form in which they were written.
    const Expr *written = asWritten(part);
    const auto *list = dyn_cast<InitListExpr>(written);
    held[written] = type->isArrayType() && list != nullptr ? "yc::impl::list_over(*" + name + ")"
                                                           : name + ".take()";
    if (list != nullptr && list->getSyntacticForm() != nullptr)
        held[list->getSyntacticForm()] = held.lookup(written);
}

void Splitter::buildFromText(const std::string &name, QualType type, const std::string &text) {
    if (type->isScalarType() && text.starts_with('{'))
        initialize(copyInto(name, text)); // a second pair of braces draws a warning
    else
        buildFrom(
            {name, type->isScalarType() ? Destination::Fit::Unknown : Destination::Fit::Class},
            text);
}

} // namespace yieldc::cxx
