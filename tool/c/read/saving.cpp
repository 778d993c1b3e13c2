#include "c/read/saving.h"

#include "c/read/shapes.h"
#include "c/read/type_speller.h"
#include "c/read/written_body.h"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/JSON.h>

namespace yieldc {
namespace {

using namespace clang;

const CallExpr *asCheckpoint(const Stmt *code) {
    const auto *call = dyn_cast<CallExpr>(code->stripLabelLikeStatements());
    return call != nullptr && markerName(call) == "yc_checkpoint" ? call : nullptr;
}

// For each checkpoint that stands in a block, the statement after it.
llvm::DenseMap<const CallExpr *, const Stmt *> findFollowers(const Stmt *body) {
    llvm::DenseMap<const CallExpr *, const Stmt *> followers;
    for (std::vector<const Stmt *> pending{body}; !pending.empty();) {
        const Stmt *code = pending.back();
        pending.pop_back();
        const CallExpr *previous = nullptr;
        for (const Stmt *child : code->children()) {
            if (child == nullptr)
                continue;
            pending.push_back(child);
            if (previous != nullptr)
                followers[previous] = child;
            previous = isa<CompoundStmt>(code) ? asCheckpoint(child) : nullptr;
        }
    }
    return followers;
}

// Whether a table at the end of the file could name it.
bool isLocalType(const ASTContext &ast, QualType type) {
    for (;;) {
        type = ast.getBaseElementType(type);
        if (!type->isPointerType())
            break;
        type = type->getPointeeType();
    }
    const TagDecl *tag = type->getAsTagDecl();
    return tag != nullptr && tag->getParentFunctionOrMethod() != nullptr;
}

// `static struct {...} world;` has no other name for its type.
std::optional<Type> typeOfGlobal(const Expr *memory) {
    const auto *address = dyn_cast<UnaryOperator>(memory);
    const bool isAddress = address != nullptr && address->getOpcode() == UO_AddrOf;
    const auto *name =
        dyn_cast<DeclRefExpr>(isAddress ? address->getSubExpr()->IgnoreParens() : memory);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    if (variable == nullptr || !variable->isFileVarDecl())
        return std::nullopt;
    const bool isWhole = isAddress && !variable->getType()->isArrayType();
    Type type;
    type.before = {"__typeof__(" + std::string(isWhole ? "" : "*") + variable->getNameAsString() +
                   ") "};
    return type;
}

void readBinding(Context &context, ShapeReader &shapes, const CallExpr *call, Index declaration) {
    const ASTContext &ast = context.ast;
    const Expr *memory = call->getArg(2)->IgnoreParenImpCasts();
    // `row` and `&row` bind the same elements.
    QualType element = memory->getType();
    if (element->isPointerType())
        element = element->getPointeeType();
    if (const ArrayType *array = ast.getAsArrayType(element);
        array != nullptr && (memory->getType()->isArrayType() || isa<UnaryOperator>(memory)))
        element = array->getElementType();
    const Index token = context.map.token(call->getCallee()->IgnoreParenImpCasts()->getBeginLoc());
    if (token == none || !hasFixedLayout(element) || memory->getType()->isIntegerType())
        return;
    std::optional<Type> type = TypeSpeller(context).value(element);
    if (!type->needs.obstacle.empty() || isLocalType(ast, element))
        type = typeOfGlobal(memory);
    if (type)
        context.program.saving.bindings.push_back(
            {token, declaration, *type, shapes.layoutOf(element)});
    else
        context.diagnostics.warning(toModel(memory->getBeginLoc()),
                                    "pointers into this memory are saved as offsets in bytes, "
                                    "which differ between targets and versions; give its type a "
                                    "name at file scope");
}

void readBindings(Context &context, ShapeReader &shapes, const Decl *declaration) {
    const Index first = context.map.token(declaration->getBeginLoc());
    if (first == none || !declaration->hasBody())
        return;
    for (const CallExpr *call : indexAst(declaration).calls)
        if (const FunctionDecl *callee = call->getDirectCallee();
            callee != nullptr && callee->getName() == "yc_archive_bind")
            readBinding(context, shapes, call, context.map.declarationStart(first));
}

// The branch that a constant condition in a system's macro rules out, or null.
const Stmt *idleBranchOf(const ASTContext &ast, const Stmt *code) {
    const auto *statement = dyn_cast<IfStmt>(code);
    const auto *choice = dyn_cast<ConditionalOperator>(code);
    if (statement == nullptr && choice == nullptr)
        return nullptr;
    const Expr *condition = statement != nullptr ? statement->getCond() : choice->getCond();
    const SourceLocation keyword =
        statement != nullptr ? statement->getIfLoc() : choice->getQuestionLoc();
    bool holds = false;
    if (!ast.getSourceManager().isInSystemMacro(keyword) ||
        !condition->EvaluateAsBooleanCondition(holds, ast, /*InConstantContext=*/true))
        return nullptr;
    if (statement != nullptr)
        return holds ? statement->getElse() : statement->getThen();
    return holds ? choice->getFalseExpr() : choice->getTrueExpr();
}

void readIdleTokens(Context &context, const Decl *declaration) {
    if (!declaration->hasBody() || context.map.token(declaration->getBeginLoc()) == none)
        return;
    for (std::vector<const Stmt *> pending{declaration->getBody()}; !pending.empty();) {
        const Stmt *code = pending.back();
        pending.pop_back();
        if (code == nullptr)
            continue;
        llvm::append_range(pending, code->children());
        if (const Stmt *idle = idleBranchOf(context.ast, code)) {
            const Range tokens = context.map.range(idle->getSourceRange());
            for (Index token = tokens.begin; token < tokens.end; ++token)
                context.program.saving.idleTokens.insert(token);
        }
    }
}

std::vector<const void *> parsedTypesOf(const Coroutine &coroutine) {
    std::vector<const void *> types;
    for (const Type &type : coroutine.body->types)
        types.push_back(type.parsed);
    for (const auto *type : {&coroutine.result, &coroutine.received})
        types.push_back(*type ? (*type)->parsed : nullptr);
    std::erase(types, nullptr);
    return types;
}

} // namespace

std::vector<Checkpoint> readCheckpoints(const Context &context, const FunctionDecl *function,
                                        const AstIndex &seen) {
    if (llvm::none_of(seen.calls, asCheckpoint))
        return {};
    const auto followers = findFollowers(function->getBody());
    std::vector<Checkpoint> checkpoints;
    for (const CallExpr *call : seen.calls) {
        if (asCheckpoint(call) == nullptr)
            continue;
        const auto *literal = dyn_cast<StringLiteral>(call->getArg(0)->IgnoreImpCasts());
        const std::string name =
            literal != nullptr && literal->isOrdinary() ? literal->getString().str() : "";
        const Stmt *follower = followers.lookup(call);
        if (name.empty() || name.find('\0') != std::string::npos || !llvm::json::isUTF8(name))
            context.error(call->getArg(0)->getBeginLoc(),
                          "a checkpoint's name must be a string literal of UTF-8, and not empty");
        else if (follower == nullptr)
            context.error(call->getBeginLoc(), "yc_checkpoint must be a statement of a block, "
                                               "right before the one that suspends");
        else if (std::ranges::find(checkpoints, name, &Checkpoint::name) != checkpoints.end())
            context.error(call->getBeginLoc(), "this function has another checkpoint " +
                                                   inQuotes(name) + "; give each its own name");
        else
            checkpoints.push_back({name, toModel(call->getBeginLoc()),
                                   context.map.range(follower->getSourceRange())});
    }
    return checkpoints;
}

void readSaving(Context &context, const std::vector<const Decl *> &declarations) {
    Program &program = context.program;
    SavingFacts &saving = program.saving;
    saving.isWanted = saving.isWanted ||
                      context.sema.getPreprocessor().isMacroDefined("YIELDC_ARCHIVE_H") ||
                      llvm::any_of(program.coroutines, [](const Coroutine &each) {
                          return each.body && !each.body->checkpoints.empty();
                      });
    if (!saving.isWanted || context.diagnostics.failed())
        return;
    ShapeReader shapes(context);
    for (const Decl *declaration : declarations) {
        readBindings(context, shapes, declaration);
        readIdleTokens(context, declaration);
    }
    saving.intShape = shapes.valueOf(context.ast.IntTy);
    // Reading a shape may add a coroutine, and so move the others.
    for (const Index index : definedCoroutines(program)) {
        saving.written[index] =
            readWrittenBody(context, program.coroutines[index].body->definition);
        for (const void *type : parsedTypesOf(program.coroutines[index]))
            saving.shapeOf[type] = shapes.valueOf(QualType::getFromOpaquePtr(type));
    }
}

bool usesSaving(const ASTContext &ast) {
    const auto isUsed = [&ast](StringRef form) {
        return llvm::any_of(ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(form)),
                            [](const NamedDecl *marker) { return marker->isReferenced(); });
    };
    return isUsed("yc_save") || isUsed("yc_load");
}

void readSavingTraits(const Context &context, const std::string &name, Provided &provided) {
    Preprocessor &preprocessor = context.sema.getPreprocessor();
    if (preprocessor.isMacroDefined("yc_can_save_" + name))
        return;
    const MacroInfo *why =
        preprocessor.getMacroInfo(preprocessor.getIdentifierInfo("yc_why_unsaved_" + name));
    const bool saysWhy =
        why != nullptr && why->getNumTokens() == 1 && why->tokens()[0].is(tok::string_literal);
    provided.whyUnsaved =
        saysWhy ? StringLiteralParser(why->tokens(), preprocessor).GetString().str()
                : "comes from a file that doesn't include <yieldc/archive.h>; include it there";
}

} // namespace yieldc
