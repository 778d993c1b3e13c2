#include "cxx/link/linkage.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/spelling.h"
#include "cxx/link/keys.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// So a prototype with other types fails to link.
std::string hashOf(const Routine &routine) {
    const std::string identity =
        routine.name() + pointerTypeOf(routine.function).value_or("") + valueTypes(routine);
    return llvm::utohexstr(llvm::xxh3_64bits(identity), true);
}

std::string symbolOf(const Routine &routine) {
    const FunctionDecl *function = routine.function;
    return "yc_export_" +
           (function->getIdentifier() != nullptr ? function->getNameAsString() : "operator") + "_" +
           hashOf(routine);
}

std::string sourceOf(const Routine &routine) {
    return "yc::impl::elsewhere<" + pointerTypeOf(routine.function).value_or("") + ", " +
           valueTypes(routine) + ", &::" + symbolOf(routine) + ">";
}

std::string spelled(const FunctionDecl *function, QualType type) {
    return "yc::impl::same<" + spell(function->getASTContext(), type).value_or("") + ">";
}

// As in "yc_args_f(struct yc_frame_f *yc_frame, int yc_0)".
std::string argumentSetter(const FunctionDecl *function) {
    const std::string name = function->getNameAsString();
    std::string text =
        "extern \"C\" void yc_args_" + name + "(struct yc_frame_" + name + " *yc_its";
    for (const ParmVarDecl *parameter : function->parameters())
        text += ", " + spelled(function, parameter->getType()) + " yc_" +
                std::to_string(parameter->getFunctionScopeIndex());
    return text + ")";
}

// A C coroutine's generated header describes it in macros.
bool isDefined(const File &file, const std::string &prefix, const Routine &routine) {
    return file.sema.getPreprocessor().isMacroDefined(prefix + routine.function->getNameAsString());
}

// Every class and enum that spelling the type names.
void collectTags(QualType type, std::vector<const Decl *> &tags) {
    if (type.isNull())
        return;
    type = type.getCanonicalType();
    if (const TagDecl *tag = type->getAsTagDecl()) {
        tags.push_back(tag->getDefinition() != nullptr ? tag->getDefinition() : tag);
        if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(tag))
            for (const TemplateArgument &argument : instance->getTemplateArgs().asArray())
                for (const TemplateArgument &each : argument.getKind() == TemplateArgument::Pack
                                                        ? argument.pack_elements()
                                                        : llvm::ArrayRef(argument))
                    collectTags(each.getKind() == TemplateArgument::Type ? each.getAsType()
                                                                         : QualType(),
                                tags);
    } else if (const auto *function = type->getAs<FunctionProtoType>()) {
        collectTags(function->getReturnType(), tags);
        for (const QualType parameter : function->param_types())
            collectTags(parameter, tags);
    } else {
        collectTags(type->isArrayType() ? QualType(type->getArrayElementTypeNoTypeQual(), 0)
                                        : type->getPointeeType(),
                    tags);
    }
}

std::string prototypeOf(const Routine &routine) {
    const FunctionDecl *function = routine.function;
    const ASTContext &ast = function->getASTContext();
    std::string text = "YC_COROUTINE ";
    for (const auto &[annotation, type] :
         {std::pair("YC_GENERATOR(", routine.yielded), std::pair("YC_RECEIVER(", routine.received)})
        if (!type.isNull())
            text += annotation + spell(ast, type).value_or("") + ") ";
    text += spelled(function, function->getReturnType()) + " " + function->getNameAsString() + "(";
    for (const ParmVarDecl *parameter : function->parameters())
        text += (parameter->getFunctionScopeIndex() == 0 ? "" : ", ") +
                spell(ast, parameter->getType()).value_or("");
    text += function->getType()->castAs<FunctionProtoType>()->isNothrow() ? ") noexcept;" : ");";
    return inNamespacesOf(function, text) + "\n";
}

} // namespace

std::string inNamespacesOf(const FunctionDecl *function, std::string text) {
    for (const DeclContext *scope = function->getDeclContext(); scope != nullptr;
         scope = scope->getParent())
        if (const auto *space = dyn_cast<NamespaceDecl>(scope))
            text = (space->isInline() ? "inline namespace " : "namespace ") +
                   space->getNameAsString() + " { " + text + " }";
    return text;
}

void declareBefore(File &file, Index token, const std::string &declaration) {
    Index &first = file.imports.try_emplace(declaration, token).first->second;
    first = std::min(first, token);
}

bool isImported(const Routine &routine) {
    return (routine.origin == Routine::Origin::OtherFile || routine.origin == Routine::Origin::C) &&
           routine.stackless();
}

bool isAllocatedImport(const File &file, const Routine &routine) {
    return isImported(routine) && (routine.origin == Routine::Origin::C
                                       ? !isDefined(file, "yc_lowered_", routine)
                                       : !file.takenNames.contains(symbolOf(routine) + "_key"));
}

std::optional<std::string> importedKey(File &file, const Routine &routine, Index token) {
    const FunctionDecl *function = routine.function;
    const std::optional<std::string> pointer = pointerTypeOf(function);
    if (!pointer || function->isTemplated() || !function->isExternallyVisible())
        return std::nullopt;
    if (routine.origin == Routine::Origin::OtherFile && !isAllocatedImport(file, routine))
        return "::" + symbolOf(routine) + "_key";
    if (routine.origin == Routine::Origin::OtherFile) {
        declareBefore(file, token,
                      "extern \"C\" const yc::impl::exported " + symbolOf(routine) + ";");
        return sourceOf(routine);
    }
    const std::string name = function->getNameAsString();
    // A generated header has declared them already.
    if (!file.takenNames.contains("yc_args_" + name))
        declareBefore(file, token,
                      "extern \"C\" const yc_type yc_type_" + name + "; " +
                          argumentSetter(function) + ";");
    const std::string source = "yc::impl::in_c<" + *pointer + ", " + valueTypes(routine) +
                               ", &::yc_type_" + name + ", decltype(&::yc_args_" + name +
                               "), &::yc_args_" + name + ">";
    return isAllocatedImport(file, routine)
               ? source
               : "yc::impl::c_frame<" + source + ", yc_frame(" + name + "), " +
                     (isDefined(file, "yc_has_chain_", routine) ? "true>" : "false>");
}

bool isExported(const File &file, const Routine &routine) {
    const FunctionDecl *function = routine.function;
    const auto suitsC = [&](QualType type) {
        return type.isNull() || type->isVoidType() || isPlain(file.sema, type);
    };
    if (function->isExternC() &&
        !(suitsC(routine.yielded) && suitsC(routine.received) &&
          suitsC(function->getReturnType()) &&
          llvm::all_of(function->getType()->castAs<FunctionProtoType>()->param_types(), suitsC)))
        return false;
    return routine.kind == Routine::Kind::Annotated && routine.isNamed && !file.isHeader &&
           !function->isInlined() && !function->isTemplated() && function->isExternallyVisible() &&
           pointerTypeOf(function);
}

bool isKnownByAlias(const Routine &routine) {
    const FunctionDecl *function = routine.function;
    return routine.isNamed && function->getAccess() == AS_protected && !function->isTemplated() &&
           pointerTypeOf(function);
}

std::string aliasOf(const Routine &routine) {
    return "yc::impl::alias<0x" + hashOf(routine) + "U>";
}

std::string defineExport(const Routine &routine) {
    const FunctionDecl *function = routine.function;
    if (!function->isExternC())
        return " extern \"C\" const yc::impl::exported " + symbolOf(routine) +
               " = yc::impl::export_as<" + aliasOf(routine) + ">();";
    const std::string name = function->getNameAsString();
    const std::string adapter = "yc::impl::for_c<" + aliasOf(routine) + ">::";
    std::string arguments;
    for (unsigned i = 0; i < function->getNumParams(); ++i)
        arguments += ", yc_" + std::to_string(i);
    return " extern \"C\" const yc_type yc_type_" + name + " = " + adapter + "describe(\"" + name +
           "\"); " + argumentSetter(function) + "; " + argumentSetter(function) + " { " + adapter +
           "set_arguments(yc_its" + arguments + "); }";
}

std::optional<Offer> offerOf(const File &file, const Routine &routine) {
    const FunctionDecl *function = routine.function;
    if (!isExported(file, routine) || function->isExternC())
        return std::nullopt;
    Offer offer;
    offer.symbol = symbolOf(routine);
    offer.source = sourceOf(routine);
    std::vector<const Decl *> needed;
    for (const QualType type : {function->getType(), routine.yielded, routine.received})
        collectTags(type, needed);
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    if (method == nullptr && file.text.token(function->getFirstDecl()->getLocation()) != none)
        offer.prototype = prototypeOf(routine);
    else
        needed.push_back(function->getFirstDecl());
    for (const Decl *declaration : needed) {
        const SourceMap::Origin origin = file.map.origin(declaration->getLocation());
        if (origin.include != none)
            offer.includes.insert(origin.include);
        else if (origin.offset != none && declaration == function->getFirstDecl())
            return std::nullopt; // no other file knows its class
        else if (origin.offset != none)
            offer.privateName = cast<NamedDecl>(declaration)->getQualifiedNameAsString();
        if (isa<TagDecl>(declaration) && declaration->getAccess() != AS_public &&
            declaration->getAccess() != AS_none)
            return std::nullopt;
    }
    if (method != nullptr && method->getParent()->getAccess() != AS_public &&
        method->getParent()->getAccess() != AS_none)
        return std::nullopt;
    if (!isOverloaded(function) && (method == nullptr || method->getAccess() == AS_public))
        offer.address = "decltype(&" + qualifiedName(function) + "), &" + qualifiedName(function);
    return offer;
}

} // namespace yieldc::cxx
