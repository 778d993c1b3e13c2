// The part of Variables for those that need more than a slot and an initialiser.
#include "cxx/ast/bit_fields.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/variables.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// As in `const long &r(object);`, where no text but the declaration's own would call it.
bool bindsByExplicitConversion(const VarDecl *variable) {
    const Expr *value = variable->hasInit() ? variable->getInit()->IgnoreImplicit() : nullptr;
    const auto *call = dyn_cast_or_null<CXXMemberCallExpr>(value);
    const auto *conversion =
        call != nullptr ? dyn_cast_or_null<CXXConversionDecl>(call->getMethodDecl()) : nullptr;
    return variable->getType()->isReferenceType() && conversion != nullptr &&
           conversion->isExplicit() && asWritten(variable->getInit()) != call;
}

bool mayThrowAsItDies(const VarDecl *variable) {
    const CXXRecordDecl *record =
        variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    const CXXDestructorDecl *destructor = record != nullptr ? record->getDestructor() : nullptr;
    return destructor != nullptr &&
           destructor->getType()->castAs<FunctionProtoType>()->getExceptionSpecType() ==
               EST_NoexceptFalse;
}

} // namespace

Code Variables::defer(const Code &statements) {
    const std::string name = step_.names.fresh("yc_deferred");
    const Code label = step_.openStop();
    return label + "auto " + name + " = " + step_.captures(statements) + " { " + statements +
           " }; yc::impl::deferred<decltype(" + name + "), " + step_.nextPart({}) + "> " +
           step_.names.fresh("yc_cleanup") + "(" + step_.context + ", " + name + "); " +
           step_.dispatch();
}

// The compiler would run it at every suspension, so it becomes a yc_defer.
Code Variables::cleanupOf(const VarDecl *variable) {
    const auto *cleanup = variable->getAttr<CleanupAttr>();
    if (cleanup == nullptr)
        return {};
    Range function = file_.text.range(cleanup->getRange());
    while (!function.empty() && !file_.text.is(function.begin, "("))
        ++function.begin;
    return defer(repeated(file_.text.code(inside(function))) + "(yc::impl::address_of(" +
                 variable->getNameAsString() + "));");
}

// `union { int a; float b; };` becomes a variable with a name, and `a` becomes `yc_union.a`.
std::optional<Code> Variables::declareAnonymous(const DeclStmt *statement, Index scopeEnd) {
    const auto *variable = cast<VarDecl>(*std::prev(statement->decl_end()));
    const Range range = file_.text.range(statement->getSourceRange());
    if (step_.onStack || !variable->hasLocalStorage())
        return std::nullopt;
    if (isSkipped({range.begin, scopeEnd}))
        step_.obstacle(statement->getBeginLoc(),
                       "jumps past an anonymous union, which lives across a suspension");
    const std::string name = unions_[variable] = step_.names.fresh("yc_union");
    const std::string type = step_.names.fresh("yc_declared");
    const Code label = step_.openStop();
    const Code local = step_.declareLocal("YC_CONSTRUCT_LOCAL", SlotKind::InFrame, type,
                                          {name, "an anonymous union"});
    const Index brace =
        file_.text.token(variable->getType()->getAsTagDecl()->getBraceRange().getBegin());
    return file_.text.spliced(range, {{{brace, brace}, " " + type + " "}}) + " " + label + local +
           step_.dispatch();
}

bool Variables::hasLambdaIn(Range type) const {
    return llvm::any_of(lambdas_, [&](Index token) { return type.contains(token); });
}

// In a template, GCC expands an alias anew at each mention. So one of
// `decltype([] {})` would be another class each time, unlike the type of a variable.
std::string Variables::pinned(const std::string &alias, Code &declarations) {
    const std::string name = step_.names.fresh("yc_pinned");
    declarations += "YC_UNUSED yc::impl::tag<" + alias + "> " + name + "; ";
    return "typename decltype(" + name + ")::type";
}

Code Variables::declareAliasOfLambda(const TypedefNameDecl *alias, Range statement) {
    const std::string name = step_.names.fresh("yc_declared");
    const Index token = file_.text.token(alias->getLocation());
    Code code = file_.text.spliced(statement, {{{token, token + 1}, name}}) + " ";
    const std::string type = pinned(name, code);
    return code + "using " + alias->getNameAsString() + " = " + type + "; ";
}

// A constant that a lambda captures by name needs a slot. That gets a copy of a real constant,
// since std::is_constant_evaluated() could tell if the initialiser ran at run time.
std::optional<Code> Variables::defineConstant(const Declarator &declarator,
                                              const Code &sharedType) {
    const VarDecl *variable = declarator.variable;
    const QualType element = file_.ast.getBaseElementType(variable->getType());
    if (!constants_.isInitializedEarly(variable) || variable->getType()->isReferenceType() ||
        !(element->isDependentType() || isPlain(file_.sema, element)) ||
        !anyWritten(variable->getInit(), llvm::IsaPred<CallExpr, CXXConstructExpr>))
        return std::nullopt;
    const std::string name = step_.names.fresh("yc_constant");
    const Range rest{declarator.own.begin,
                     std::max(declarator.own.end, declarator.initializer.end)};
    const Code constant = specifiersOf(declarator, sharedType) + " " +
                          file_.text.spliced(rest, {{declarator.name, name}}) + "; ";
    SlotVariable slot = slotFor(declarator);
    slot.type = "decltype(" + name + ")";
    Splitter splitter(step_, Splitter::Strategy::Split);
    splitter.buildFrom({slot.slot}, variable->getType()->isArrayType()
                                        ? "yc::impl::copy_of<" + slot.type + ">(" + name + ")"
                                        : Code(name));
    return constant + assemble(splitter, slot);
}

// Lets the compiler say whether a reference binds to a copy of a member, which the slot then holds.
Code Variables::tryBinding(SlotVariable &slot, const Expr *value) {
    const Expr *written = asWritten(value);
    const auto isPackedMember = [](const Stmt *part) {
        return isa<Expr>(part) && isPacked(cast<Expr>(part));
    };
    const bool isInPacked =
        value->isLValue() && boundTemporary(value) == nullptr && anyWritten(value, isPackedMember);
    if (!isRepeatable(value) || !hasType(value) ||
        !(isInPacked || mayLackAnAddress(file_.catalog.instances(), value)))
        return {};
    const std::string attempt = step_.names.fresh("yc_binds");
    slot.storedType = "typename yc::impl::reference_or_copy<" +
                      (slot.storedType.empty() ? slot.typeAlias : slot.storedType) + ", decltype(" +
                      attempt + ")>::type";
    return "YC_TRY_BINDING(" + attempt + ", " + repeated(file_.text.code(written)) + "); ";
}

void Variables::checkInitialization(const VarDecl *variable) {
    if (bindsByExplicitConversion(variable))
        step_.obstacle(variable->getLocation(),
                       "binds " + inQuotes(variable->getNameAsString()) +
                           " by an explicit conversion function that no cast names");
    const QualType result = step_.routine.function->getReturnType();
    if (!step_.isTrial && !step_.onStack && step_.routine.kind == Routine::Kind::Annotated &&
        hasDestructor(result) && mayThrowAsItDies(variable))
        file_.diagnostics.warning(
            toModel(variable->getLocation()),
            "if the destructor of " + inQuotes(variable->getNameAsString()) +
                " throws after a 'return', the result is never destroyed; end its scope first");
}

} // namespace yieldc::cxx
