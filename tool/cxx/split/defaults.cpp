#include "cxx/split/defaults.h"

#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/split/rules.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// One default argument of the call at `origin`.
class DefaultArgument {
public:
    DefaultArgument(Splitter &splitter, const ParmVarDecl *parameter, const Expr *origin)
        : splitter_(splitter), file_(splitter.file), origin_(origin),
          value_(parameter->hasUninstantiatedDefaultArg() ? nullptr : parameter->getDefaultArg()),
          kept_(innerTemporaries(parameter)) {}

    Code hold(const Code &type, std::string text) {
        if (!kept_.empty()) {
            holdInside(value_);
            text = textOf(value_).value_or(text);
        }
        const std::string name = splitter_.fresh("yc_argument");
        // `T(a)` is built in its slot, since C++14 would need a move to return it.
        if (const Expr *made = value_ != nullptr ? asWritten(value_) : nullptr;
            isa_and_nonnull<CXXTemporaryObjectExpr, CXXFunctionalCastExpr>(made) &&
            !isMovable(file_.sema, made->getType()) && !held_.contains(made)) {
            const std::string own =
                "yc::impl::same<" + spell(file_.ast, made->getType()).value_or("") + ">";
            splitter_.declareTemporary(name, own, origin_);
            splitter_.actions.add(constructIn(name, text.substr(own.size())));
            return valueIn(name);
        }
        const bool isBraces = text.starts_with('{');
        const Code source = isBraces ? "yc::impl::untyped_initializer" : "YC_TYPE_OF(" + text + ")";
        splitter_.declareTemporary(name, "yc::impl::storage_for<" + type + ", " + source + ">",
                                   origin_);
        splitter_.buildFrom({name, isBraces ? Destination::Fit::Class : Destination::Fit::Unknown},
                            text);
        return valueIn(name);
    }

private:
    [[nodiscard]] std::optional<std::string> textOf(const Expr *part) const {
        return spellValue(file_.ast, part, splitter_.body.routine.function, held_);
    }

    void refuse() {
        splitter_.obstacle(origin_,
                           "keeps a temporary inside a default argument across a suspension");
    }

    // Gives a slot to each temporary in `part` that is to be kept, and to what must run before one.
    void holdInside(const Expr *part) {
        const auto holdsKept = [&](const Expr *each) {
            return anyWritten(each,
                              [&](const Stmt *inner) { return llvm::is_contained(kept_, inner); });
        };
        if (!holdsKept(part))
            return;
        if (!llvm::is_contained({Rule::Operands, Rule::Call, Rule::Construction, Rule::Braces,
                                 Rule::List, Rule::Temporary, Rule::Load},
                                ruleFor(part)) ||
            arrowCall(part) != nullptr)
            refuse();
        const OrderedOperands operands = operandsOf(part);
        for (const auto &[index, operand] : llvm::enumerate(operands.all)) {
            holdInside(operand);
            if (index < operands.ordered && !isStable(file_.ast, operand) &&
                !llvm::is_contained(kept_, boundTemporary(operand)) &&
                llvm::any_of(llvm::drop_begin(operands.all, index + 1), holdsKept))
                holdPart(operand);
        }
        if (llvm::is_contained(kept_, part))
            holdPart(part);
    }

    void holdPart(const Expr *part) {
        const bool isTemporary = isa<MaterializeTemporaryExpr>(part);
        const QualType type =
            isTemporary ? part->getType() : file_.ast.getReferenceQualifiedType(part);
        const std::optional<std::string> text = textOf(part);
        const bool staysPut = isTemporary && file_.ast.getLangOpts().CPlusPlus17;
        if (!text || (!staysPut && !type->isArrayType() && !isMovable(file_.sema, type)))
            refuse();
        const std::string name = splitter_.fresh("yc_value");
        splitter_.declareTemporary(name, splitter_.spelled(type, origin_), origin_);
        splitter_.buildFromText(name, type->isScalarType(), text.value_or(""));
        const Expr *written = asWritten(part);
        const auto *list = dyn_cast<InitListExpr>(written);
        const std::string value = type->isArrayType() && list != nullptr
                                      ? "yc::impl::list_over(*" + name + ")"
                                      : name + ".take()";
        held_[written] = value;
        // Clang prints braces in the form in which they were written.
        if (list != nullptr && list->getSyntacticForm() != nullptr)
            held_[list->getSyntacticForm()] = value;
    }

    Splitter &splitter_;
    const File &file_;
    const Expr *origin_;
    const Expr *value_; // null if it is dependent
    std::vector<const MaterializeTemporaryExpr *> kept_;
    Replacements held_;
};

Code holdKnownDefaults(Splitter &splitter, const Expr *call) {
    const auto *construction = dyn_cast<CXXConstructExpr>(call);
    if (construction != nullptr && (construction->getParenOrBraceRange().isInvalid() ||
                                    construction->isStdInitListInitialization()))
        splitter.obstacle(call, "keeps the default argument of a conversion across a suspension");
    Code arguments;
    for (const Stmt *child : evaluatedChildren(call)) {
        const auto *unsaid = dyn_cast<CXXDefaultArgExpr>(child);
        if (unsaid == nullptr)
            continue;
        const ParmVarDecl *parameter = unsaid->getParam();
        if (const auto text = spellDefault(parameter, splitter.body.routine.function))
            arguments += (parameter->getFunctionScopeIndex() == 0 ? "" : ", ") +
                         DefaultArgument(splitter, parameter, call)
                             .hold(splitter.spelled(parameter->getType(), call), *text);
        else
            splitter.obstacle(
                call, "keeps a default argument across a suspension that can't be written here");
    }
    return arguments;
}

} // namespace

Code parameterOf(const Code &key, std::size_t index) {
    return "yc::impl::parameter<" + key + ", " + std::to_string(index) + ">";
}

std::vector<Code> defaultsOf(Body &body, const CallExpr *call, const Callees &callees) {
    const auto defaults = spellDefaults(call, callees, body.routine);
    if (!defaults)
        body.unable(
            call->getExprLoc(),
            "a default argument of this coroutine can't be written here; pass it explicitly");
    return defaults.value_or(std::vector<Code>());
}

std::vector<Code> holdDefaultsOf(Splitter &splitter, const CallExpr *call, const Callees &callees,
                                 const Code &key) {
    const FunctionDecl *callee = call->getDirectCallee() != nullptr
                                     ? call->getDirectCallee()
                                     : callees.coroutines.front()->function;
    std::vector<Code> values;
    for (const Code &text : defaultsOf(splitter.body, call, callees)) {
        const std::size_t index = argumentsOf(call).size() + values.size();
        values.push_back(DefaultArgument(splitter, callee->getParamDecl(index), call)
                             .hold(parameterOf(key, index), text.pieces().front().text));
    }
    return values;
}

// Those of a dependent call can be written out if every instantiation calls the same function.
Code holdDefaultsOf(Splitter &splitter, const Expr *call) {
    if (leavesOutTemporary(call))
        return holdKnownDefaults(splitter, call);
    const llvm::ArrayRef<const Expr *> copies =
        splitter.file.catalog.instances().withDefaults(call);
    if (copies.empty())
        return {};
    if (llvm::all_equal(llvm::map_range(copies, calleeOf)))
        return holdKnownDefaults(splitter, copies.front());
    splitter.obstacle(call,
                      "keeps a temporary across a suspension that only an instantiation shows");
    return {};
}

} // namespace yieldc::cxx
