#include "cxx/link/signatures.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/link/keys.h"
#include "cxx/link/template_heads.h"

#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

Range parenthesesOf(const EditedText &text, const FunctionDecl *declaration) {
    const FunctionTypeLoc type = declaration->getFunctionTypeLoc();
    return type ? text.range(type.getParensRange()) : Range{};
}

bool hasExplicitInstance(const FunctionDecl *function) {
    const auto isExplicit = [](TemplateSpecializationKind kind) {
        return kind != TSK_ImplicitInstantiation && kind != TSK_Undeclared;
    };
    const FunctionTemplateDecl *pattern = function->getDescribedFunctionTemplate();
    return pattern != nullptr &&
           llvm::any_of(pattern->specializations(), [&](const FunctionDecl *each) {
               return isExplicit(each->getTemplateSpecializationKind());
           });
}

// Up to the first that has no name, which is left to deduction or its default.
std::string templateArguments(const FunctionDecl *declaration) {
    const FunctionTemplateDecl *pattern = declaration->getDescribedFunctionTemplate();
    if (pattern == nullptr)
        return "";
    std::string arguments;
    for (const NamedDecl *parameter : *pattern->getTemplateParameters()) {
        const std::string name = templateParameterName(declaration, parameter);
        if (name.empty())
            break;
        arguments += (arguments.empty() ? "" : ", ") + name;
        if (parameter->isParameterPack())
            return "<" + arguments + "...>";
    }
    return "<" + arguments + ">";
}

std::string ownName(const FunctionDecl *declaration) {
    const auto *method = dyn_cast<CXXMethodDecl>(declaration);
    const std::string arguments = templateArguments(declaration);
    if (method == nullptr)
        return qualifiedName(declaration) + arguments;
    return method->getParent()->getNameAsString() + (arguments.empty() ? "::" : "::template ") +
           method->getNameAsString() + arguments;
}

// `void f(auto x)` is a template without one, though Clang 22 gives its head a place.
bool hasWrittenHead(const EditedText &text, const FunctionTemplateDecl *pattern) {
    const Index first =
        pattern != nullptr ? text.token(pattern->getTemplateParameters()->getTemplateLoc()) : none;
    return first != none && text.is(first, "template");
}

Index startOf(const EditedText &text, const FunctionDecl *declaration) {
    const FunctionTemplateDecl *pattern = declaration->getDescribedFunctionTemplate();
    const bool hasHead = hasWrittenHead(text, pattern);
    return text.declarationStart(
        text.token(hasHead ? pattern->getBeginLoc() : declaration->getInnerLocStart()));
}

// What tells one yc::impl::instance from another, if it needs that kind of key. Overloads differ by
// their text.
std::optional<std::string> identityOf(const File &file, const Routine &routine,
                                      const FunctionDecl *declaration) {
    const FunctionTemplateDecl *pattern = declaration->getDescribedFunctionTemplate();
    if (!routine.hasResolver || !declaration->isTemplated())
        return std::nullopt;
    const std::string text =
        routine.name() + file.text.joined({startOf(file.text, routine.function), routine.body.end});
    std::string identity = ", yc::impl::alias<0x" + llvm::utohexstr(llvm::xxh3_64bits(text)) + "U>";
    if (!declaration->isExternallyVisible())
        identity += ", yc::impl::this_file";
    if (const auto *method = dyn_cast<CXXMethodDecl>(declaration))
        identity += ", " + method->getParent()->getNameAsString();
    for (const NamedDecl *parameter : pattern != nullptr
                                          ? pattern->getTemplateParameters()->asArray()
                                          : llvm::ArrayRef<NamedDecl *>()) {
        const std::string name = templateParameterName(declaration, parameter);
        const std::string dots = parameter->isParameterPack() ? "..." : "";
        if (isa<TemplateTemplateParmDecl>(parameter))
            return std::nullopt;
        if (!name.empty())
            identity += ", yc::impl::list<" +
                        (isa<TemplateTypeParmDecl>(parameter)
                             ? name
                             : "std::integral_constant<decltype(" + name + "), " + name + ">") +
                        dots + ">";
    }
    return identity;
}

Code pointerType(const File &file, const FunctionDecl *declaration,
                 const std::vector<std::string> &parameters) {
    return "yc::impl::pointer<" + selfType(declaration) + ", " + resultType(file, declaration) +
           parameterTypes(declaration, parameters) + ">";
}

// With arguments of its own parameters' types, for decltype.
std::string sampleCall(const FunctionDecl *declaration,
                       const std::vector<std::string> &parameters) {
    const CXXMethodDecl *method = asInstanceMethod(declaration);
    std::string call = method == nullptr                        ? ""
                       : method->getRefQualifier() == RQ_RValue ? "std::move(*this)."
                                                                : "this->";
    call += ownName(declaration) + "(";
    for (std::size_t i = 0; i < parameters.size(); ++i)
        call += (i == 0 ? "yc::impl::as_if_returning<decltype("
                        : ", yc::impl::as_if_returning<decltype(") +
                parameters[i] + ")>()" +
                (declaration->getParamDecl(i)->isParameterPack() ? "..." : "");
    return call + ")";
}

// The token after its semicolon or its body.
Index endOf(const EditedText &text, const FunctionDecl *declaration) {
    if (declaration->doesThisDeclarationHaveABody())
        return text.range(declaration->getBody()->getSourceRange()).end;
    Index token = parenthesesOf(text, declaration).end;
    while (!text.is(token, ";") && !text.is(token, ""))
        token = text.skipBrackets(token);
    return token + 1;
}

Code templateHead(const EditedText &text, const FunctionDecl *declaration) {
    const FunctionTemplateDecl *pattern = declaration->getDescribedFunctionTemplate();
    if (!hasWrittenHead(text, pattern))
        return {};
    const TemplateParameterList *parameters = pattern->getTemplateParameters();
    const Expr *constraint = parameters->getRequiresClause();
    return Code(text.range(SourceRange(parameters->getTemplateLoc(),
                                       constraint != nullptr ? constraint->getEndLoc()
                                                             : parameters->getRAngleLoc()))) +
           " ";
}

Code trailingConstraint(const EditedText &text, const FunctionDecl *declaration) {
    const Index end = declaration->doesThisDeclarationHaveABody()
                          ? text.token(declaration->getBody()->getBeginLoc())
                          : endOf(text, declaration) - 1;
    for (Index token = parenthesesOf(text, declaration).end; token < end;
         token = text.skipBrackets(token))
        if (text.is(token, "requires"))
            return " " + Code(Range{token, end});
    return {};
}

} // namespace

Range returnTypeOf(const EditedText &text, const FunctionDecl *declaration) {
    const FunctionTypeLoc type = declaration->getFunctionTypeLoc();
    if (!type || declaration->getDeclaredReturnType()->getContainedAutoType() != nullptr)
        return {};
    Range range = text.range(type.getReturnLoc().getSourceRange());
    const auto isQualifier = [&](Index token) {
        return text.is(token, "const") || text.is(token, "volatile");
    };
    while (!range.empty() && isQualifier(range.begin - 1))
        --range.begin;
    while (!range.empty() && isQualifier(range.end))
        ++range.end;
    return range.contains(text.token(declaration->getLocation())) ? Range{} : range;
}

const char *whyUnnamed(const File &file, const Routine &routine) {
    const FunctionDecl *function = routine.function;
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    if (routine.lambda != nullptr)
        return "is a lambda";
    if (routine.isVirtual())
        return "is virtual";
    if (function->hasCXXExplicitFunctionObjectParameter())
        return "has an explicit object parameter";
    if (function->isVariadic())
        return "is variadic";
    if (function->getIdentifier() == nullptr)
        return "is an operator";
    if (function->getFriendObjectKind() != Decl::FOK_None)
        return "is defined as a friend";
    if (method != nullptr &&
        (method->isVolatile() || method->getParent()->getIdentifier() == nullptr))
        return "is a volatile member, or one of a class without a name";
    if (function->getDeclaredReturnType()->getContainedAutoType() != nullptr)
        return "has a deduced return type";
    if (function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization ||
        hasExplicitInstance(function) || file.catalog.isSpecialised(function))
        return "is specialised or instantiated explicitly";
    if (!function->isTemplated())
        return isOverloaded(function) && !pointerTypeOf(function)
                   ? "is overloaded, with a type that has no name"
                   : nullptr;
    if (method != nullptr && method->getParent()->isLocalClass() != nullptr)
        return "is a member of a local class in a template";
    if (llvm::any_of(function->redecls(), [&](const FunctionDecl *each) {
            return returnTypeOf(file.text, each).empty() ||
                   each->getFriendObjectKind() != Decl::FOK_None;
        }))
        return "is a template that is also declared in another file, or as a friend";
    if (!canNameTemplateParameters(file.text, function))
        return "has a template parameter without a name";
    if (isOverloaded(function) && resultMayChoose(function) &&
        !canMoveResultToHead(file.text, function))
        return "is a template whose return type may choose among its overloads";
    return nullptr;
}

std::vector<std::string> nameParameters(File &file, const FunctionDecl *declaration, bool all,
                                        Names &names) {
    std::vector<std::string> given;
    llvm::DenseMap<const Decl *, std::string> renamed;
    for (const ParmVarDecl *parameter : declaration->parameters()) {
        const std::string own = parameter->getNameAsString();
        const Index token = file.text.token(parameter->getLocation());
        given.push_back(all || own.empty() ? names.fresh("yc_" + (own.empty() ? "parameter" : own))
                                           : own);
        if (own.empty())
            file.substitute({token, token + 1},
                            " " + given.back() + file.text.joined({token, token + 1}));
        else if (all)
            file.substitute({token, token + 1}, renamed[parameter] = given.back());
    }
    const Index body = declaration->doesThisDeclarationHaveABody()
                           ? file.text.token(declaration->getBody()->getBeginLoc())
                           : none;
    Traversal traversal;
    traversal.onStatement = [&](const Stmt *statement) {
        const auto *name = dyn_cast<DeclRefExpr>(statement);
        const auto *size = dyn_cast<SizeOfPackExpr>(statement);
        const Decl *named = name != nullptr   ? name->getDecl()
                            : size != nullptr ? size->getPack()
                                              : nullptr;
        if (!renamed.contains(named))
            return;
        const Index token =
            file.text.token(size != nullptr ? size->getPackLoc() : name->getLocation());
        if (token < body)
            file.substitute({token, token + 1}, renamed[named]);
    };
    traversal.run(declaration);
    return given;
}

std::string parameterTypes(const FunctionDecl *declaration, const std::vector<std::string> &names) {
    std::string types;
    for (std::size_t i = 0; i < names.size(); ++i)
        types += ", decltype(" + names[i] +
                 (declaration->getParamDecl(i)->isParameterPack() ? ")..." : ")");
    return types;
}

std::string selfType(const FunctionDecl *function) {
    const CXXMethodDecl *method = asInstanceMethod(function);
    return method != nullptr ? method->getParent()->getNameAsString() + qualifiersOf(function)
                             : "void";
}

Code resultType(const File &file, const FunctionDecl *declaration) {
    const Range written = returnTypeOf(file.text, declaration);
    const QualType type = declaration->getReturnType();
    return written.empty() ? spell(file.ast, type).value_or(spellAsWritten(file.ast, type))
                           : repeated(Code(written));
}

Code ownKey(const File &file, const Routine &routine, const FunctionDecl *declaration,
            const std::vector<std::string> &parameters) {
    const std::string name = ownName(declaration);
    const Code pointer = pointerType(file, declaration, parameters);
    if (const std::optional<std::string> identity = identityOf(file, routine, declaration))
        return "yc::impl::instance<" + pointer + *identity + ">";
    return templateArguments(declaration).empty() && !isOverloaded(routine.function)
               ? (hasOwnKey(routine) ? "YC_OWN_KEY(" : "YC_KEY(") + name + ")"
               : "yc::impl::function<" + pointer + ", &" + name + ">";
}

Code noteAddress(const File &file, const Routine &routine, const std::string &key) {
    if (routine.kind != Routine::Kind::Annotated || !routine.isNamed ||
        !identityOf(file, routine, routine.function))
        return {};
    return "yc::impl::note_address<" + key +
           ">([](auto yc_pointer) -> yc::impl::function<typename decltype(yc_pointer)::type, &" +
           ownName(routine.function) + "> { (void)yc_pointer; return {}; }); ";
}

void deduceReturnType(File &file, const FunctionDecl *function) {
    for (const FunctionDecl *declaration : function->redecls())
        file.text.replace(returnTypeOf(file.text, declaration), " decltype(auto) ");
    editTemplateHeads(file, function);
}

void forbidCalls(File &file, const FunctionDecl *function) {
    const auto insert = [&](const FunctionDecl *declaration, const char *words) {
        const auto *type = declaration->getType()->castAs<FunctionProtoType>();
        const Range result = returnTypeOf(file.text, declaration);
        const Index token = result.empty() || type->hasTrailingReturn()
                                ? file.text.token(declaration->getTypeSpecStartLoc())
                                : result.begin;
        if (token != none)
            file.text.insertBefore(token, words);
    };
    // Clang takes the attribute only on a first declaration.
    const FunctionDecl *first = function->getFirstDecl();
    if (first->getFriendObjectKind() == Decl::FOK_None)
        insert(first, function->isTemplated() && !function->isInlineSpecified()
                          ? "YC_TEMPLATE_NOT_CALLABLE "
                          : "YC_NOT_CALLABLE ");
    insert(function,
           function->isInlined() || function->isTemplated() ? "YC_UNUSED " : "YC_UNUSED inline ");
}

void addResolver(File &file, const Routine &routine, const std::vector<std::string> &definedNames) {
    const FunctionDecl *first = routine.function->getFirstDecl();
    Names names(file.takenNames);
    const std::vector<std::string> parameters =
        first == routine.function ? definedNames
                                  : nameParameters(file, first, /*all=*/false, names);
    const auto *method = dyn_cast<CXXMethodDecl>(first);
    std::vector<Code> list;
    if (method == nullptr) {
        // The tag lets a template's own body find its resolver, which comes after it.
        list.emplace_back(resolverTag(first) + " *");
        file.text.insertBefore(startOf(file.text, first), "struct " + resolverTag(first) +
                                                              "; template <class> void " +
                                                              resolverName(first) + "(); ");
    }
    // A parameter that had no name gets it along with the closing parenthesis.
    const Range own = parenthesesOf(file.text, first);
    if (!parameters.empty())
        list.emplace_back(Range{own.begin + 1, own.end});

    const Code head = templateHead(file.text, first) +
                      (method == nullptr    ? "inline "
                       : method->isStatic() ? "static "
                                            : "") +
                      "auto " + resolverName(first) + "(" + withCommas(list) +
                      (parameters.empty() ? ")" : "") + qualifiersOf(first) +
                      trailingConstraint(file.text, first);
    // Its own type is settled before it has the body instantiated, which may call it again.
    const Code result = "return " + ownKey(file, routine, first, parameters) + "(); ";
    const Code instantiation =
        first->isTemplated()
            ? "if (false) { " + result + "} (void)sizeof(yc::impl::tag<decltype(" +
                  sampleCall(first, parameters) + ")>); "
            : Code("(void)yc::impl::list<void" + parameterTypes(first, parameters) + ">(); ");
    file.text.insertAfter(endOf(file.text, first) - 1,
                          " " + repeated(head) + " { " + instantiation + result + "}");
}

} // namespace yieldc::cxx
