#include "cxx/ast/type_spelling.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc::cxx {
namespace {

using namespace clang;

class TypeSpeller {
public:
    explicit TypeSpeller(const ASTContext &ast) : ast_(ast) {}

    bool isNameless = false;
    bool isPrivate = false;

    std::string type(QualType written) {
        const QualType canonical = written.getCanonicalType();
        if (const ArrayType *array = ast_.getAsArrayType(canonical)) {
            const auto *sized = dyn_cast<ConstantArrayType>(array);
            return operand(array->getElementType()) + "[" +
                   (sized != nullptr ? std::to_string(sized->getZExtSize()) : "") + "]";
        }
        const std::string qualifiers =
            canonical.getQualifiers().getAsString(ast_.getPrintingPolicy());
        const std::string bare = unqualified(canonical.getUnqualifiedType());
        return qualifiers.empty()    ? bare
               : bare.ends_with('*') ? bare + qualifiers
                                     : qualifiers + " " + bare;
    }

private:
    // In a form that a `*`, `[]` or `()` may follow.
    std::string operand(QualType inner) {
        return inner->isArrayType() || inner->isFunctionType()
                   ? "yc::impl::same<" + type(inner) + ">"
                   : type(inner);
    }

    std::string unqualified(QualType bare) {
        if (const auto *member = bare->getAs<MemberPointerType>())
            return "yc::impl::member_of<" + name(member->getMostRecentCXXRecordDecl()) + ", " +
                   type(member->getPointeeType()) + ">";
        if (bare->isPointerType() || bare->isReferenceType())
            return operand(bare->getPointeeType()) + (bare->isPointerType()           ? " *"
                                                      : bare->isLValueReferenceType() ? " &"
                                                                                      : " &&");
        if (const auto *prototype = bare->getAs<FunctionProtoType>())
            return function(prototype);
        if (ast_.hasSameType(bare, ast_.getBaseElementType(ast_.getBuiltinVaListType())))
            return "yc::impl::va_list_element"; // only Clang has a name for it
        if (const TagDecl *tag = bare->getAsTagDecl())
            return (isHidden(tag) ? tag->getKindName().str() + " " : "") + name(tag);
        if (bare->isNullPtrType())
            return "decltype(nullptr)";
        return bare.getAsString(ast_.getPrintingPolicy()); // a number, or a vector of them
    }

    std::string function(const FunctionProtoType *prototype) {
        std::vector<std::string> parameters;
        for (const QualType parameter : prototype->param_types())
            parameters.push_back(type(parameter));
        if (prototype->isVariadic())
            parameters.emplace_back("...");
        const Qualifiers qualifiers = prototype->getMethodQuals();
        const RefQualifierKind reference = prototype->getRefQualifier();
        return type(prototype->getReturnType()) + "(" + llvm::join(parameters, ", ") + ")" +
               (qualifiers.empty() ? "" : " " + qualifiers.getAsString()) +
               (reference == RQ_LValue   ? " &"
                : reference == RQ_RValue ? " &&"
                                         : "") +
               (prototype->isNothrow() ? " noexcept" : "");
    }

    // As `struct stat` is by the function.
    static bool isHidden(const TagDecl *tag) {
        return tag->getIdentifier() != nullptr &&
               llvm::any_of(tag->getDeclContext()->getRedeclContext()->lookup(tag->getDeclName()),
                            llvm::IsaPred<ValueDecl>);
    }

    // A local name has none, and serves only in its own function.
    std::string scope(const DeclContext *context) {
        if (context->isFunctionOrMethod())
            return "";
        if (context->isTranslationUnit())
            return "::";
        if (const auto *tag = dyn_cast<TagDecl>(context))
            return name(tag) + "::";
        // A reserved inline namespace, such as std::__cxx11, differs from library to library.
        const auto *space = dyn_cast<NamespaceDecl>(context);
        const bool isWritten = space != nullptr && !space->isAnonymousNamespace() &&
                               !(space->isInline() && space->getName().starts_with("_"));
        return scope(context->getParent()) + (isWritten ? space->getNameAsString() + "::" : "");
    }

    std::string name(const NamedDecl *declaration) {
        if (const auto *tag = dyn_cast<TagDecl>(declaration);
            tag != nullptr && tag->getTypedefNameForAnonDecl() != nullptr)
            declaration = tag->getTypedefNameForAnonDecl();
        isNameless = isNameless || declaration->getDeclName().isEmpty();
        isPrivate = isPrivate || declaration->getAccess() == AS_private ||
                    declaration->getAccess() == AS_protected;
        std::string text = scope(declaration->getDeclContext()) + declaration->getNameAsString();
        if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(declaration)) {
            llvm::ArrayRef<TemplateArgument> all = instance->getTemplateArgs().asArray();
            while (!all.empty() && all.back().getIsDefaulted())
                all = all.drop_back();
            text += "<" + arguments(all) + ">";
        }
        return text;
    }

    std::string arguments(llvm::ArrayRef<TemplateArgument> all) {
        std::string list;
        for (const TemplateArgument &each : all)
            if (const std::string text = argument(each); !text.empty())
                list += (list.empty() ? "" : ", ") + text;
        return list;
    }

    std::string argument(const TemplateArgument &value) {
        switch (value.getKind()) {
        case TemplateArgument::Type:
            return type(value.getAsType());
        case TemplateArgument::Pack:
            return arguments(value.pack_elements());
        case TemplateArgument::Template:
            return name(value.getAsTemplate().getAsTemplateDecl());
        case TemplateArgument::Integral:
            return integer(value.getAsIntegral(), value.getIntegralType());
        case TemplateArgument::NullPtr:
            return "static_cast<" + type(value.getNullPtrType()) + ">(nullptr)";
        case TemplateArgument::Declaration:
            return address(value.getAsDecl(), value.getParamTypeForDecl());
        default:
            isNameless = true;
            return "";
        }
    }

    // With its type, which a parameter that is `auto` goes by.
    std::string integer(const llvm::APSInt &value, QualType its) {
        const std::string digits = value.isUnsigned() ? llvm::toString(value, 10) + "U"
                                   : value.isMinSignedValue()
                                       ? llvm::toString(llvm::APInt(value) + 1, 10, true) + " - 1"
                                       : llvm::toString(value, 10);
        return ast_.hasSameType(its, ast_.IntTy) ? digits
                                                 : "static_cast<" + type(its) + ">(" + digits + ")";
    }

    std::string address(const ValueDecl *target, QualType parameter) {
        const auto *function = dyn_cast<FunctionDecl>(target);
        isNameless = isNameless || isa<VarTemplateSpecializationDecl>(target) ||
                     (function != nullptr && function->getPrimaryTemplate() != nullptr);
        const bool decays =
            target->getType()->isArrayType() && parameter->isPointerType() &&
            !ast_.hasSameUnqualifiedType(parameter->getPointeeType(), target->getType());
        return (parameter->isReferenceType() || decays ? "" : "&") + name(target);
    }

    const ASTContext &ast_;
};

} // namespace

std::optional<std::string> spellInFull(const ASTContext &ast, QualType type) {
    TypeSpeller speller(ast);
    const std::string text = speller.type(type);
    return speller.isNameless ? std::nullopt : std::optional(text);
}

bool namesPrivateType(const ASTContext &ast, QualType type) {
    TypeSpeller speller(ast);
    speller.type(type);
    return speller.isPrivate;
}

} // namespace yieldc::cxx
