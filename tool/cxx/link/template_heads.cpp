#include "cxx/link/template_heads.h"

#include "cxx/link/signatures.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

llvm::ArrayRef<NamedDecl *> ownTemplateParameters(const FunctionDecl *declaration) {
    const FunctionTemplateDecl *pattern = declaration->getDescribedFunctionTemplate();
    return pattern != nullptr ? pattern->getTemplateParameters()->asArray()
                              : llvm::ArrayRef<NamedDecl *>();
}

// Those that have no name, and that no call can leave out.
std::vector<const NamedDecl *> parametersToName(const FunctionDecl *declaration) {
    std::vector<const NamedDecl *> found;
    for (const NamedDecl *parameter : ownTemplateParameters(declaration))
        if (parameter->getIdentifier() == nullptr &&
            !templateParameterName(declaration, parameter).empty())
            found.push_back(parameter);
    return found;
}

// The `>` that ends its template parameters, or none.
Index endOfHead(const EditedText &text, const FunctionDecl *declaration) {
    const Index token = text.token(
        declaration->getDescribedFunctionTemplate()->getTemplateParameters()->getRAngleLoc());
    return token != none && text.is(token, ">") ? token : none;
}

// The place of a missing name is that of the token after it.
Index placeOfName(const EditedText &text, const NamedDecl *parameter) {
    const Index token = text.token(parameter->getLocation());
    return token != none && (text.is(token, ",") || text.is(token, ">")) ? token : none;
}

// As a trailing return type may, which then means nothing further left.
bool namesFunctionScope(const EditedText &text, const FunctionDecl *declaration) {
    if (!declaration->getType()->castAs<FunctionProtoType>()->hasTrailingReturn())
        return false;
    const Range result = returnTypeOf(text, declaration);
    for (Index token = result.begin; token < result.end; ++token)
        if ((text.is(token, "decltype") && isa<CXXMethodDecl>(declaration)) ||
            llvm::any_of(declaration->parameters(), [&](const ParmVarDecl *parameter) {
                return text.is(token, parameter->getName());
            }))
            return true;
    return declaration->isOutOfLine();
}

} // namespace

std::string templateParameterName(const FunctionDecl *declaration, const NamedDecl *parameter) {
    if (parameter->isImplicit())
        return "";
    if (parameter->getIdentifier() != nullptr)
        return parameter->getNameAsString();
    const llvm::ArrayRef<NamedDecl *> all = ownTemplateParameters(declaration);
    const auto index = static_cast<unsigned>(llvm::find(all, parameter) - all.begin());
    const FunctionTemplateDecl *first =
        declaration->getDescribedFunctionTemplate()->getCanonicalDecl();
    return index < first->getTemplateParameters()->getMinRequiredArguments()
               ? "yc_template_" + std::to_string(index)
               : "";
}

bool canNameTemplateParameters(const EditedText &text, const FunctionDecl *function) {
    return llvm::all_of(function->redecls(), [&](const FunctionDecl *each) {
        return llvm::all_of(parametersToName(each), [&](const NamedDecl *parameter) {
            return placeOfName(text, parameter) != none;
        });
    });
}

bool resultMayChoose(const FunctionDecl *function) {
    const QualType type = function->getReturnType();
    const QualType bare = type.getNonReferenceType();
    return function->getDescribedFunctionTemplate() != nullptr &&
           function->getDeclaredReturnType()->isInstantiationDependentType() &&
           !isa<TemplateTypeParmType>(bare) && !isLazyType(bare);
}

bool canMoveResultToHead(const EditedText &text, const FunctionDecl *function) {
    return llvm::all_of(function->redecls(), [&](const FunctionDecl *each) {
        return endOfHead(text, each) != none && !namesFunctionScope(text, each);
    });
}

void editTemplateHeads(File &file, const FunctionDecl *function) {
    const bool movesResult = resultMayChoose(function) && canMoveResultToHead(file.text, function);
    for (const FunctionDecl *declaration : function->redecls()) {
        std::map<Index, std::string> before;
        for (const NamedDecl *parameter : parametersToName(declaration))
            before[placeOfName(file.text, parameter)] =
                " " + templateParameterName(declaration, parameter);
        if (movesResult)
            before[endOfHead(file.text, declaration)] +=
                ", yc::impl::tag<" + file.text.joined(returnTypeOf(file.text, declaration)) +
                (declaration->isFirstDecl() ? "> * = nullptr" : "> *");
        for (const auto &[token, words] : before)
            file.substitute({token, token + 1}, words + file.text.joined({token, token + 1}));
    }
}

} // namespace yieldc::cxx
