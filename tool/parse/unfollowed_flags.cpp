#include "parse/unfollowed_flags.h"

#include "parse/annotations.h"
#include "parse/source_map.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Lex/Lexer.h>

namespace yieldc {
namespace {

using namespace clang;

class CoroutineFinder : public RecursiveASTVisitor<CoroutineFinder> {
public:
    bool VisitFunctionDecl(FunctionDecl *function) {
        if (function->doesThisDeclarationHaveABody() && isCoroutine(function))
            found.push_back(function);
        return true;
    }
    bool VisitLambdaExpr(LambdaExpr *lambda) {
        return VisitFunctionDecl(lambda->getCallOperator());
    }

    std::vector<const FunctionDecl *> found;
};

void forEachNode(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
    if (node == nullptr)
        return;
    visit(node);
    for (const Stmt *child : node->children())
        forEachNode(child, visit);
}

std::vector<const VarDecl *> automaticLocalsOf(const FunctionDecl *function) {
    std::vector<const VarDecl *> locals;
    forEachNode(function->getBody(), [&](const Stmt *node) {
        if (const auto *statement = dyn_cast<DeclStmt>(node))
            for (const Decl *declared : statement->decls())
                if (const auto *local = dyn_cast<VarDecl>(declared);
                    local != nullptr && local->hasLocalStorage())
                    locals.push_back(local);
    });
    return locals;
}

// The locals that can't be kept in registers, and so may be used where they lie in the frame.
std::vector<const VarDecl *> localsInMemoryOf(const FunctionDecl *function) {
    llvm::DenseSet<const Decl *> pointedAt;
    forEachNode(function->getBody(), [&](const Stmt *node) {
        if (const auto *unary = dyn_cast<UnaryOperator>(node);
            unary != nullptr && unary->getOpcode() == UO_AddrOf)
            pointedAt.insert(unary->getSubExpr()->getReferencedDeclOfCallee());
    });
    std::vector<const VarDecl *> locals = automaticLocalsOf(function);
    std::erase_if(locals, [&](const VarDecl *local) {
        const QualType type = local->getType();
        return type->isDependentType() || type->isReferenceType() ||
               (type->isScalarType() && !pointedAt.contains(local));
    });
    return locals;
}

const Expr *conditionOf(const Stmt *node) {
    if (const auto *choice = dyn_cast<IfStmt>(node))
        return choice->getCond();
    if (const auto *choice = dyn_cast<SwitchStmt>(node))
        return choice->getCond();
    if (const auto *choice = dyn_cast<ChooseExpr>(node))
        return choice->getCond();
    if (const auto *loop = dyn_cast<WhileStmt>(node))
        return loop->getCond();
    if (const auto *loop = dyn_cast<DoStmt>(node))
        return loop->getCond();
    if (const auto *loop = dyn_cast<ForStmt>(node))
        return loop->getCond();
    return nullptr;
}

// Such as `char (&)[3]` or `std::array<char, 3>`.
bool holdsNumber(QualType type) {
    type = type.getNonReferenceType();
    if (type->isPointerType())
        return holdsNumber(type->getPointeeType());
    const auto *instance =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    return type->isArrayType() ||
           (instance != nullptr &&
            llvm::any_of(instance->getTemplateArgs().asArray(), [](const TemplateArgument &each) {
                return each.getKind() == TemplateArgument::Integral;
            }));
}

bool suspends(const Stmt *code) {
    bool found = false;
    forEachNode(code, [&](const Stmt *node) {
        if (const auto *call = dyn_cast<CallExpr>(node))
            found = found || isCoroutine(call->getDirectCallee()) ||
                    isSuspensionMarker(markerName(call));
    });
    return found;
}

// Whether it may have more precision than its type, which no variable's or function's value has.
bool mayHaveExcessPrecision(const Expr *value) {
    const QualType type = value->getType();
    return type->isFloatingType() && !type->isSpecificBuiltinType(BuiltinType::LongDouble) &&
           !value->IgnoreParenImpCasts()->isGLValue() &&
           !isa<CallExpr, ExplicitCastExpr, IntegerLiteral>(value->IgnoreParenImpCasts());
}

class FlagCheck {
public:
    FlagCheck(const ASTContext &ast, const UnfollowedFlag &flag, Diagnostics &diagnostics)
        : ast_(ast), flag_(flag), diagnostics_(diagnostics) {}

    void check(const std::vector<const FunctionDecl *> &coroutines) {
        const Location first = toModel(coroutines.front()->getLocation());
        if (flag_.effect == FlagEffect::Unknown)
            diagnostics_.warning(first, "yieldc doesn't know what " + flag_.spelling +
                                            " does, and lowers this file as if it were not given");
        if (flag_.effect == FlagEffect::ReordersStructBytes)
            diagnostics_.error(first, flag_.spelling + " would reorder the bytes of locals in a "
                                                       "frame; give the structs that need it the "
                                                       "attribute scalar_storage_order instead");
        for (const FunctionDecl *coroutine : coroutines) {
            if (flag_.effect == FlagEffect::UnsignedBitFields)
                checkBitFields(coroutine);
            else if (flag_.effect == FlagEffect::PacksStructs)
                checkAlignment(coroutine);
            else if (flag_.effect == FlagEffect::FillsLocals)
                checkInitialisers(coroutine);
            else if (flag_.effect == FlagEffect::KeepsExcessPrecision)
                checkPrecision(coroutine);
            else if (recodesText())
                checkText(coroutine);
        }
    }

private:
    [[nodiscard]] bool recodesText() const {
        return llvm::is_contained({FlagEffect::RecodesNonAsciiText, FlagEffect::RecodesAllText,
                                   FlagEffect::RecodesWideText},
                                  flag_.effect);
    }

    // A narrower one has a value that its declared type can hold either way.
    void checkBitFields(const FunctionDecl *coroutine) {
        forEachNode(coroutine->getBody(), [&](const Stmt *node) {
            const auto *member = dyn_cast<MemberExpr>(node);
            const auto *field = member ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
            if (field == nullptr || !field->isBitField() ||
                !field->getType()->isSignedIntegerType() ||
                field->getBitWidth()->isValueDependent() ||
                field->getBitWidth()->EvaluateKnownConstInt(ast_).getZExtValue() <
                    ast_.getTypeSize(field->getType()) ||
                saysSigned(field))
                return;
            diagnostics_.error(toModel(member->getMemberLoc()),
                               "yieldc reads " + inQuotes(field->getNameAsString()) +
                                   " as signed, despite " + flag_.spelling +
                                   "; declare it 'unsigned'");
        });
    }

    [[nodiscard]] static bool saysSigned(const FieldDecl *field) {
        const auto written =
            field->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc().getAs<BuiltinTypeLoc>();
        return written && written.getWrittenSignSpec() == TypeSpecifierSign::Signed;
    }

    void checkAlignment(const FunctionDecl *coroutine) {
        for (const VarDecl *local : localsInMemoryOf(coroutine))
            if (ast_.getDeclAlign(local, /*ForAlignof=*/true).getQuantity() >
                ast_.getLangOpts().PackStruct)
                diagnostics_.warning(toModel(local->getLocation()),
                                     flag_.spelling + " packs frames too, so " +
                                         inQuotes(local->getNameAsString()) +
                                         " may be misaligned in one; use #pragma pack instead");
    }

    void checkInitialisers(const FunctionDecl *coroutine) {
        for (const VarDecl *local : localsInMemoryOf(coroutine)) {
            const auto *construction = dyn_cast_or_null<CXXConstructExpr>(local->getInit());
            const bool isUnset =
                construction != nullptr
                    ? construction->getNumArgs() == 0 && construction->getConstructor()->isTrivial()
                    : !local->hasInit();
            if (isUnset && !local->hasAttr<UninitializedAttr>())
                diagnostics_.warning(toModel(local->getLocation()),
                                     flag_.spelling + " doesn't fill " +
                                         inQuotes(local->getNameAsString()) +
                                         " if it lies in the frame; give it an initialiser");
        }
    }

    // A `?:` that suspends leaves its value in a temporary, which shows if an operator then uses
    // it.
    void checkPrecision(const FunctionDecl *coroutine) {
        forEachNode(coroutine->getBody(), [&](const Stmt *node) {
            const auto *binary = dyn_cast<BinaryOperator>(node);
            if (!isa<BinaryOperator, UnaryOperator, ImplicitCastExpr>(node) ||
                (binary != nullptr && binary->getOpcode() == BO_Assign))
                return;
            for (const Stmt *operand : node->children()) {
                const auto *choice =
                    dyn_cast<ConditionalOperator>(cast<Expr>(operand)->IgnoreParens());
                if (choice != nullptr && suspends(choice) &&
                    (mayHaveExcessPrecision(choice->getTrueExpr()) ||
                     mayHaveExcessPrecision(choice->getFalseExpr())))
                    diagnostics_.warning(toModel(choice->getQuestionLoc()),
                                         "this '?:' suspends, so its value is rounded to its type "
                                         "despite " +
                                             flag_.spelling +
                                             "; cast it to that type, or make the call before it");
            }
        });
    }

    void checkText(const FunctionDecl *coroutine) {
        for (const VarDecl *local : automaticLocalsOf(coroutine)) {
            const TypeSourceInfo *written = local->getTypeSourceInfo();
            if (written != nullptr && written->getType()->isIncompleteArrayType())
                checkLength(local->getInit());
            else if (local->getType()->getContainedDeducedType() && holdsNumber(local->getType()))
                reject(local->getInit(), "this type; write the type out");
        }
        forEachNode(coroutine->getBody(), [&](const Stmt *node) {
            if (const auto *literal = dyn_cast<CompoundLiteralExpr>(node);
                literal != nullptr && literal->getType()->isArrayType())
                checkLength(literal->getInitializer());
            // A branch that is never taken is left out of the analysis.
            if (const Expr *condition = conditionOf(node); condition != nullptr &&
                                                           !condition->isValueDependent() &&
                                                           condition->isEvaluatable(ast_))
                reject(condition, "this constant condition; test it outside the coroutine");
        });
    }

    // A length comes from a string, or from the designators in a list.
    void checkLength(const Expr *initializer) {
        const std::string what = "the length of this array; write the length out";
        const auto *list = dyn_cast_or_null<InitListExpr>(initializer);
        if (list == nullptr || list->isStringLiteralInit()) {
            reject(initializer, what);
            return;
        }
        for (const Expr *element :
             (list->getSyntacticForm() ? list->getSyntacticForm() : list)->inits())
            if (const auto *designated = dyn_cast<DesignatedInitExpr>(element))
                for (unsigned i = 1; i < designated->getNumSubExprs(); ++i)
                    reject(designated->getSubExpr(i), what);
    }

    void reject(const Expr *code, const std::string &what) {
        llvm::DenseSet<const Decl *> followed;
        if (dependsOnRecodedText(code, followed))
            diagnostics_.error(toModel(code->getBeginLoc()),
                               "yieldc can't apply " + flag_.spelling + ", which changes " + what);
    }

    bool dependsOnRecodedText(const Stmt *code, llvm::DenseSet<const Decl *> &followed) const {
        bool depends = false;
        forEachNode(code, [&](const Stmt *node) {
            depends = depends || isRecoded(node);
            const auto *name = dyn_cast<DeclRefExpr>(node);
            if (depends || name == nullptr || !followed.insert(name->getDecl()).second)
                return;
            if (const auto *variable = dyn_cast<VarDecl>(name->getDecl()))
                depends = dependsOnRecodedText(variable->getAnyInitializer(), followed);
            else if (const auto *constant = dyn_cast<EnumConstantDecl>(name->getDecl()))
                depends = dependsOnRecodedText(constant->getInitExpr(), followed);
            else if (const auto *function = dyn_cast<FunctionDecl>(name->getDecl()))
                depends =
                    function->isConstexpr() && dependsOnRecodedText(function->getBody(), followed);
        });
        return depends;
    }

    [[nodiscard]] bool isRecoded(const Stmt *node) const {
        const bool wantsWide = flag_.effect == FlagEffect::RecodesWideText;
        // Whatever the character set, an ASCII character takes one element of a string.
        if (const auto *text = dyn_cast<StringLiteral>(node))
            return (wantsWide ? text->isWide() : text->isOrdinary()) &&
                   std::any_of(text->tokloc_begin(), text->tokloc_end(),
                               [&](SourceLocation token) { return isBeyondAscii(token); });
        const auto *character = dyn_cast<CharacterLiteral>(node);
        return character != nullptr &&
               character->getKind() ==
                   (wantsWide ? CharacterLiteralKind::Wide : CharacterLiteralKind::Ascii) &&
               (flag_.effect == FlagEffect::RecodesAllText ||
                isBeyondAscii(character->getLocation()));
    }

    // By its spelling, since a byte that is written as \xE9 is never recoded.
    [[nodiscard]] bool isBeyondAscii(SourceLocation token) const {
        const SourceManager &sources = ast_.getSourceManager();
        llvm::SmallString<64> buffer;
        const StringRef spelling =
            Lexer::getSpelling(sources.getSpellingLoc(token), buffer, sources, ast_.getLangOpts());
        return !llvm::isASCII(spelling) || spelling.contains_insensitive("\\u") ||
               spelling.contains("\\N");
    }

    const ASTContext &ast_;
    const UnfollowedFlag &flag_;
    Diagnostics &diagnostics_;
};

} // namespace

void checkUnfollowedFlags(ASTContext &ast, const std::vector<UnfollowedFlag> &flags,
                          Diagnostics &diagnostics) {
    if (flags.empty())
        return;
    CoroutineFinder coroutines;
    for (Decl *declaration : ast.getTranslationUnitDecl()->decls())
        if (ast.getSourceManager().isInMainFile(declaration->getLocation()))
            coroutines.TraverseDecl(declaration);
    if (coroutines.found.empty())
        return;
    for (const UnfollowedFlag &flag : flags)
        FlagCheck(ast, flag, diagnostics).check(coroutines.found);
}

} // namespace yieldc
