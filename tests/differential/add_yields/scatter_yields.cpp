#include "scatter_yields.h"

#include "positions.h"

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/Builtins.h>

#include <array>

namespace yieldc::differential {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr std::array<unsigned, 4> statementPercents{10, 30, 60, 100};
constexpr std::array<unsigned, 4> expressionPercents{3, 8, 20, 45};
constexpr std::array<unsigned, 4> guardPercents{0, 0, 10, 40};
constexpr std::array<unsigned, 4> recursionPercents{0, 0, 0, 10};

template <class Options> unsigned oneOf(const Options &options, std::mt19937 &random) {
    return options.at(random() % options.size());
}

bool holdsALabel(const clang::Stmt *node) {
    return node && (isa<clang::LabelStmt, clang::SwitchCase>(node) ||
                    llvm::any_of(node->children(), holdsALabel));
}

bool usesASystemMacro(const clang::Stmt *node, const clang::SourceManager &sources) {
    return node && (sources.isInSystemMacro(node->getBeginLoc()) ||
                    llvm::any_of(node->children(), [&](const clang::Stmt *child) {
                        return usesASystemMacro(child, sources);
                    }));
}

// The coroutine of the prologue that hands back a value of this type after a yield.
const char *relayFor(const clang::Expr *expression) {
    const auto *type = expression->getType()->getAs<clang::BuiltinType>();
    if (!type || expression->getSourceBitField())
        return nullptr;
    switch (type->getKind()) {
    case clang::BuiltinType::Int:
        return "relay_int";
    case clang::BuiltinType::UChar:
        return "relay_byte";
    case clang::BuiltinType::ULong:
        return "relay_ulong";
    case clang::BuiltinType::Float:
        return "relay_float";
    default:
        return nullptr;
    }
}

} // namespace

YieldScatterer::YieldScatterer(const clang::ASTContext &context, Insertions &insertions,
                               unsigned seed, Style style)
    : context_(&context), insertions_(&insertions), style_(style), random_(seed),
      statementPercent_(oneOf(statementPercents, random_)),
      expressionPercent_(oneOf(expressionPercents, random_)),
      guardPercent_(oneOf(guardPercents, random_)),
      recursionPercent_(oneOf(recursionPercents, random_)) {}

void YieldScatterer::visit(const clang::Stmt *node) {
    if (!node || isa<clang::AsmStmt>(node))
        return;
    if (const auto *expression = dyn_cast<clang::Expr>(node)) {
        visitExpression(expression);
    } else if (const auto *block = dyn_cast<clang::CompoundStmt>(node)) {
        visitBlock(block);
    } else if (const auto *label = dyn_cast<clang::SwitchCase>(node)) {
        visit(label->getSubStmt());
    } else if (const auto *declarations = dyn_cast<clang::DeclStmt>(node)) {
        for (const clang::Decl *declaration : declarations->decls())
            if (const auto *local = dyn_cast<clang::VarDecl>(declaration))
                visit(local->hasLocalStorage() ? local->getInit() : nullptr);
    } else {
        for (const clang::Stmt *child : node->children())
            visit(child);
    }
}

void YieldScatterer::visitBlock(const clang::CompoundStmt *block) {
    const bool takesGuards = !holdsALabel(block); // no jump may pass a cleanup
    for (const clang::Stmt *statement : block->body()) {
        const auto before = offsetBefore(statement->getBeginLoc(), *context_);
        if (takesGuards && before && !isa<clang::AttributedStmt>(statement) &&
            chance(guardPercent_)) {
            const std::string macro =
                chance(50) && !style_.infers ? "DEFER_GUARD" : "CLEANUP_GUARD";
            insertions_->add(*before, macro + "(guard_" + std::to_string(++sites_) + "); ");
        }
        visitBlockItem(statement);
    }
}

void YieldScatterer::visitBlockItem(const clang::Stmt *statement) {
    if (const auto *label = dyn_cast<clang::SwitchCase>(statement)) {
        visitBlockItem(label->getSubStmt());
        return;
    }
    // An attributed statement may start with a pragma, which must start its line.
    const auto before = offsetBefore(statement->getBeginLoc(), *context_);
    if (before && !isa<clang::AttributedStmt>(statement) && chance(statementPercent_))
        insertions_->add(*before, yield() + "; ");
    if (const auto *label = dyn_cast<clang::LabelStmt>(statement))
        visitBlockItem(label->getSubStmt());
    else
        visit(statement);
}

bool YieldScatterer::takesAYield(const clang::Expr *expression) const {
    const clang::QualType type = expression->getType();
    if (!expression->isPRValue() || isa<clang::InitListExpr, clang::DesignatedInitExpr>(expression))
        return false;
    if (!type->isScalarType() && !type->isRecordType() && !type->isVoidType())
        return false;
    // Behind a comma, zero would no longer be a null pointer.
    const auto constant = expression->IgnoreParenCasts()->getIntegerConstantExpr(*context_);
    return !constant || *constant != 0;
}

void YieldScatterer::visitExpression(const clang::Expr *expression) {
    const auto before = offsetBefore(expression->getBeginLoc(), *context_);
    const auto after = offsetAfter(expression->getEndLoc(), *context_);
    const clang::SourceManager &sources = context_->getSourceManager();
    const llvm::StringRef source = sources.getBufferData(sources.getMainFileID());
    if (!before || !after || source.slice(*before, *after).contains('#') ||
        !takesAYield(expression) || !chance(expressionPercent_)) {
        visitOperands(expression);
        return;
    }
    const Wrapper wrapper = wrapperFor(expression);
    insertions_->add(*before, wrapper.open);
    visitOperands(expression);
    insertions_->add(*after, wrapper.close);
}

void YieldScatterer::visitOperands(const clang::Expr *expression) {
    expression = expression->IgnoreImpCasts();
    if (expression->isIntegerConstantExpr(*context_) ||
        isa<clang::UnaryExprOrTypeTraitExpr, clang::GenericSelectionExpr, clang::ChooseExpr,
            clang::BinaryConditionalOperator, clang::OffsetOfExpr>(expression))
        return;
    if (const auto *call = dyn_cast<clang::CallExpr>(expression)) {
        visitArguments(call);
    } else if (const auto *designated = dyn_cast<clang::DesignatedInitExpr>(expression)) {
        visit(designated->getInit());
    } else {
        if (const auto *list = dyn_cast<clang::InitListExpr>(expression))
            expression = list->getSyntacticForm() ? list->getSyntacticForm() : list;
        for (const clang::Stmt *child : expression->children())
            visit(child);
    }
}

void YieldScatterer::visitCallee(const clang::CallExpr *call) {
    const clang::FunctionDecl *callee = call->getDirectCallee();
    if (!callee) {
        visit(call->getCallee());
        return;
    }
    const auto before = offsetBefore(call->getCallee()->getBeginLoc(), *context_);
    const auto after = offsetAfter(call->getCallee()->getEndLoc(), *context_);
    if (style_.usesPointers && before && after && targets_.contains(callee->getDefinition()) &&
        !callee->isMain() && chance(70)) {
        insertions_->add(*before, chance(70) ? " CHOSEN(" : " STORED(");
        insertions_->add(*after, ")");
    }
}

void YieldScatterer::visitArguments(const clang::CallExpr *call) {
    if (call->isUnevaluatedBuiltinCall(*context_))
        return;
    const unsigned builtin = call->getBuiltinCallee();
    const bool mayNeedConstants =
        builtin != 0 && !context_->BuiltinInfo.isPredefinedLibFunction(builtin);
    visitCallee(call);
    for (const clang::Expr *argument : call->arguments())
        if (!mayNeedConstants || !argument->isEvaluatable(*context_))
            visit(argument);
}

YieldScatterer::Wrapper YieldScatterer::wrapperFor(const clang::Expr *expression) {
    const char *relay = relayFor(expression);
    const auto callTo = [&](const std::string &name) {
        return Wrapper{" " + name + "(" + std::to_string(++sites_) + ", (", "))"};
    };
    if (relay && llvm::StringRef(relay) == "relay_int" && chance(recursionPercent_))
        return callTo("relay_recursively");
    if (relay && chance(30))
        return callTo(relay);
    if (relay && chance(10))
        return {"({ " + yield() + "; ", "; })"};
    // Inside YIELD_THEN, a system macro would be written out in a form that only Clang compiles.
    if (chance(15) && !usesASystemMacro(expression, context_->getSourceManager()))
        return callTo(style_.infers ? "HAND_OVER_THEN" : "YIELD_THEN");
    return {"(" + yield() + ", (", "))"};
}

std::string YieldScatterer::yield() {
    return chance(20)
               ? "yc_yield()"
               : (style_.infers ? "hand_over(" : "yc_yield(") + std::to_string(++sites_) + ")";
}

} // namespace yieldc::differential
