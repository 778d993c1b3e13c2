#include "c/read/context.h"

#include "c/read/call_routes.h"
#include "c/read/saving.h"
#include "c/read/type_speller.h"
#include "parse/llvm_version.h"

#include <clang/Sema/Sema.h>

namespace yieldc {
namespace {

using namespace clang;

// A static prototype whose function is no longer defined would draw a warning.
void findStaticPrototypes(const Context &context, const FunctionDecl *function,
                          Coroutine &coroutine) {
    for (const FunctionDecl *declaration : function->redecls()) {
        if (declaration->isThisDeclarationADefinition() || declaration->isLocalExternDecl())
            continue;
        const SourceMap &map = context.map;
        const Range written = map.range(declaration->getSourceRange());
        if (written.empty()) {
            coroutine.needsStub = true;
            continue;
        }
        const Index begin = map.declarationStart(written.begin);
        Index end = begin;
        while (!map.is(end, ";") && !map.is(end, ",") && !map.is(end, "{") &&
               end + 1 < context.program.source.tokens.size())
            end = map.skipBrackets(end);
        if (map.is(end, ";"))
            coroutine.staticPrototypes.push_back({begin, end + 1});
        else
            coroutine.needsStub = true;
    }
}

// An old-style definition takes its arguments promoted.
QualType passedType(const FunctionDecl *function, const ParmVarDecl *parameter) {
    const ASTContext &ast = function->getASTContext();
    const QualType type = parameter->getType();
    if (function->hasWrittenPrototype())
        return type;
    if (ast.isPromotableIntegerType(type))
        return ast.getPromotedIntegerType(type);
    return type->isSpecificBuiltinType(BuiltinType::Float) ? ast.DoubleTy : type;
}

void keepArrayForm(Context &context, const ParmVarDecl *declared, Parameter &parameter) {
    const ASTContext &ast = context.ast;
    const ArrayType *array = ast.getAsArrayType(declared->getOriginalType());
    if (array == nullptr || array->getElementType()->isVariablyModifiedType())
        return;
    QualType type = declared->getOriginalType();
    if (const auto *variable = dyn_cast<VariableArrayType>(array)) {
        const Expr *size = variable->getSizeExpr();
        const auto *name = size ? dyn_cast<DeclRefExpr>(size->IgnoreParenImpCasts()) : nullptr;
        const auto *bound = name ? dyn_cast<ParmVarDecl>(name->getDecl()) : nullptr;
        if (bound == nullptr)
            return;
        parameter.bound = bound->getFunctionScopeIndex();
        type = ast.getIncompleteArrayType(array->getElementType(), ArraySizeModifier::Normal, 0);
    }
    const Type spelled = TypeSpeller(context).object(type);
    if (spelled.needs.privateName.empty() && spelled.needs.obstacle.empty()) {
        parameter.type.needs.add(spelled.needs);
        parameter.asArray = spelled;
    }
}

std::optional<Provided> readProvided(Context &context, const std::string &name) {
    Preprocessor &preprocessor = context.sema.getPreprocessor();
    if (!preprocessor.isMacroDefined("yc_lowered_" + name))
        return std::nullopt;
    Provided provided;
    provided.hasChain = preprocessor.isMacroDefined("yc_has_chain_" + name);
    provided.needsCancel = preprocessor.isMacroDefined("yc_needs_cancel_" + name);
    provided.canClone = preprocessor.isMacroDefined("yc_can_clone_" + name);
    provided.hasStart = preprocessor.isMacroDefined("yc_has_start_" + name);
    readSavingTraits(context, name, provided);
    const ASTContext &ast = context.ast;
    for (const NamedDecl *found :
         ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("yc_frame_" + name))) {
        if (const auto *record = dyn_cast<RecordDecl>(found)) {
            Type frame;
            TypeSpeller(context).describe(typeOfTag(ast, record), frame);
            provided.bytes = frame.bytes;
            provided.align = frame.align;
            provided.needs = frame.needs;
        }
    }
    return provided;
}

} // namespace

Index Context::coroutineIndex(const FunctionDecl *function) {
    const auto [entry, isNew] =
        coroutines.try_emplace(function->getCanonicalDecl(), program.coroutines.size());
    const Index index = entry->second;
    if (!isNew)
        return index;
    const FunctionDecl *definition = function->getDefinition();
    function = definition != nullptr ? definition : function->getMostRecentDecl();
    const Annotations own =
        readAnnotations(function, nullptr, function->getNameAsString(), diagnostics);
    if (!own.saysCoroutine && isCoroutine(function))
        error(function->getLocation(), engineWithoutCoroutine(function->getNameAsString()));
    annotations.push_back(own);
    program.coroutines.emplace_back();

    Coroutine coroutine;
    coroutine.name = function->getNameAsString();
    coroutine.location = toModel(function->getLocation());
    const PresumedLoc place = ast.getSourceManager().getPresumedLoc(function->getLocation());
    coroutine.where = std::string(place.getFilename()) + ":" + std::to_string(place.getLine());
    coroutine.request = own.request;
    coroutine.variadic = function->isVariadic();
    const bool makesSymbol =
        definition == nullptr || !function->isInlined() ||
        (function->isExternallyVisible() && function->isInlineDefinitionExternallyVisible());
    coroutine.exported = function->isExternallyVisible() && makesSymbol;
    coroutine.isStatic = !function->isExternallyVisible();
    routes.describe(function, coroutine);
    const bool isTwin = coroutine.role == Role::Twin;
    coroutine.isDeprecated = function->getMostRecentDecl()->hasAttr<DeprecatedAttr>();
    if (const auto *attribute = function->getAttr<TargetAttr>()) {
        llvm::raw_string_ostream text(coroutine.target);
        attribute->printPretty(text, ast.getPrintingPolicy());
        text << ' ';
    }
    if (const auto *attribute = function->getAttr<VisibilityAttr>())
        coroutine.visibility =
            "__attribute__((visibility(\"" +
            std::string(VisibilityAttr::ConvertVisibilityTypeToStr(attribute->getVisibility())) +
            "\"))) ";
    if (!isTwin && (definition == nullptr || map.token(definition->getLocation()) == none))
        coroutine.provided = readProvided(*this, coroutine.name);
    if (coroutine.isStatic && !coroutine.provided && !isTwin)
        findStaticPrototypes(*this, function, coroutine);

    const TypeSpeller speller(*this);
    const auto spell = [&](QualType type) -> std::optional<Type> {
        if (type.isNull() || type->isVoidType())
            return std::nullopt;
        Type spelled = speller.value(type);
        // A call through a pointer may come before the typedefs of its target.
        if (reading != none && spelled.needs.readyOffset > reading + 1)
            spelled = speller.value(type.getCanonicalType());
        if (!spelled.needs.obstacle.empty())
            error(function->getLocation(), "the signature of " + inQuotes(coroutine.name) +
                                               " can't be lowered: it " + spelled.needs.obstacle +
                                               "; give that type a name at file scope");
        return spelled;
    };
    if (frameSizes.affectLengthIn(function))
        error(function->getLocation(), "the signature of " + inQuotes(coroutine.name) +
                                           " can't be lowered: it " + frameSizes.unknownLength() +
                                           "; give that type a name at file scope");
    coroutine.result = spell(function->getReturnType());
    if (const QualType result = function->getReturnType(); result.hasLocalQualifiers()) {
        coroutine.qualifiedResult = speller.object(result);
        if (reading != none && coroutine.qualifiedResult->needs.readyOffset > reading + 1)
            coroutine.qualifiedResult = speller.object(result.getCanonicalType());
    }
    coroutine.yielded = spell(own.yielded);
    coroutine.received = spell(own.received);
    for (const ParmVarDecl *parameter : function->parameters()) {
        // A pointer to a variable-length array is carried without its bounds.
        const QualType type = passedType(function, parameter);
        const bool bounded = type.getCanonicalType()->isVariablyModifiedType();
        coroutine.parameters.push_back(
            {parameter->getNameAsString(), *spell(bounded ? asVoidPointer(type, ast) : type), {}});
        Parameter &added = coroutine.parameters.back();
        if (reading != none && added.type.needs.readyOffset > reading + 1 &&
            type->isObjectPointerType())
            added.asArray = std::exchange(added.type, *spell(asVoidPointer(type, ast)));
        else
            keepArrayForm(*this, parameter, added);
    }
    program.coroutines[index] = std::move(coroutine);
    return index;
}

} // namespace yieldc
