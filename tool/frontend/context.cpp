#include "frontend/context.h"

#include "frontend/type_speller.h"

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

} // namespace

Index Context::coroutineIndex(const FunctionDecl *function) {
    const auto [entry, isNew] =
        coroutines.try_emplace(function->getCanonicalDecl(), program.coroutines.size());
    const Index index = entry->second;
    if (!isNew)
        return index;
    const FunctionDecl *definition = function->getDefinition();
    function = definition != nullptr ? definition : function->getMostRecentDecl();
    const Annotations own = readAnnotations(function, diagnostics);
    annotations.push_back(own);
    program.coroutines.emplace_back();

    Coroutine coroutine;
    coroutine.name = function->getNameAsString();
    coroutine.location = toModel(function->getLocation());
    const PresumedLoc place = ast.getSourceManager().getPresumedLoc(function->getLocation());
    coroutine.where = std::string(place.getFilename()) + ":" + std::to_string(place.getLine());
    coroutine.request = own.request;
    coroutine.variadic = function->isVariadic();
    const bool makesSymbol = definition == nullptr || !function->isInlined() ||
                             (function->isExternallyVisible() &&
                              function->isInlineDefinitionExternallyVisible());
    coroutine.exported = function->isExternallyVisible() && makesSymbol;
    coroutine.provided = sema.getPreprocessor().isMacroDefined("yc_lowered_" + coroutine.name);
    if (!function->isExternallyVisible() && !coroutine.provided)
        findStaticPrototypes(*this, function, coroutine);

    const TypeSpeller speller(*this);
    const auto spell = [&](QualType type) -> std::optional<Type> {
        if (type.isNull() || type->isVoidType())
            return std::nullopt;
        Type spelled = speller.value(type);
        if (!spelled.needs.obstacle.empty())
            error(function->getLocation(), "the signature of " + quoted(coroutine.name) +
                                               " can't be lowered: it " + spelled.needs.obstacle +
                                               "; give that type a name at file scope");
        return spelled;
    };
    coroutine.result = spell(function->getReturnType());
    coroutine.yielded = spell(own.yielded);
    coroutine.received = spell(own.received);
    for (const ParmVarDecl *parameter : function->parameters()) {
        // A pointer to a variable-length array is carried without its bounds.
        const QualType type = parameter->getType();
        const bool bounded = type->isVariablyModifiedType();
        const QualType anyPointer = ast.getPointerType(ast.VoidTy.withCVRQualifiers(
            bounded ? ast.getBaseElementType(type->getPointeeType()).getCVRQualifiers() : 0));
        coroutine.parameters.push_back(
            {parameter->getNameAsString(), *spell(bounded ? anyPointer : type)});
    }
    program.coroutines[index] = std::move(coroutine);
    return index;
}

} // namespace yieldc
