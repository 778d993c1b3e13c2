#include "copies.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/SourceManager.h>

#include <array>

namespace yieldc::differential {
namespace {

using namespace clang;

constexpr std::array<unsigned, 3> statementPercents{5, 15, 40};
constexpr std::array<unsigned, 4> expressionPercents{5, 10, 20, 35};
constexpr const char *suffix = "_co";

// A copy would have a second one.
bool hasMutableStatic(const Stmt *node) {
    const auto isMutableStatic = [](const Decl *declaration) {
        const auto *variable = dyn_cast<VarDecl>(declaration);
        return variable != nullptr && variable->isStaticLocal() &&
               !variable->getType().isConstant(variable->getASTContext());
    };
    if (const auto *declarations = dyn_cast_or_null<DeclStmt>(node))
        return llvm::any_of(declarations->decls(), isMutableStatic);
    return node != nullptr && llvm::any_of(node->children(), hasMutableStatic);
}

// With its template heads.
std::optional<Span> wholeSpanOf(Function declaration) {
    SourceRange tokens = declaration->getSourceRange();
    if (const FunctionTemplateDecl *described = declaration->getDescribedFunctionTemplate();
        described != nullptr && declaration->getNumTemplateParameterLists() == 0)
        tokens.setBegin(described->getBeginLoc());
    return spanOf(tokens, declaration->getASTContext());
}

void annotate(Function declaration, llvm::StringRef source, Insertions &copy) {
    const ASTContext &context = declaration->getASTContext();
    const SourceManager &sources = context.getSourceManager();
    const unsigned start =
        sources.getFileOffset(sources.getFileLoc(declaration->getInnerLocStart()));
    const unsigned name = sources.getFileOffset(declaration->getLocation());
    copy.add(start, "YC_GENERATOR(int) ");
    const llvm::StringRef keyword = "constexpr";
    if (const std::size_t found = source.take_front(name).find(keyword, start);
        found != llvm::StringRef::npos) {
        copy.add(found, declaration->isInlineSpecified() ? "/*" : "inline /*");
        copy.add(found + keyword.size(), "*/");
    }
    copy.add(name + declaration->getName().size(), suffix);
    if (const auto promise = spanOf(declaration->getExceptionSpecSourceRange(), context)) {
        copy.add(promise->begin, "UNLESS_ORACLE(");
        copy.add(promise->end, ")");
    }
}

} // namespace

bool canBeCopied(Function definition) {
    const auto *method = dyn_cast<CXXMethodDecl>(definition);
    if (method != nullptr && (method->isVirtual() || method->hasAttr<OverrideAttr>() ||
                              method->getParent()->isLocalClass() != nullptr))
        return false;
    const auto isPlain = [](Function declaration) {
        return declaration->getFriendObjectKind() == Decl::FOK_None &&
               declaration->getLocation().isFileID() && wholeSpanOf(declaration).has_value();
    };
    return definition->getIdentifier() != nullptr && !definition->isVariadic() &&
           !definition->isConsteval() && !definition->hasAttr<PureAttr>() &&
           !definition->hasAttr<ConstAttr>() &&
           definition->getTemplateSpecializationKind() != TSK_ExplicitSpecialization &&
           definition->getDeclaredReturnType()->getContainedAutoType() == nullptr &&
           llvm::all_of(definition->redecls(), isPlain) && !hasMutableStatic(definition->getBody());
}

CopyWriter::CopyWriter(std::optional<unsigned> seed) : random_(seed.value_or(0)) {
    if (seed) {
        statementPercent_ = statementPercents.at(random_() % statementPercents.size());
        expressionPercent_ = expressionPercents.at(random_() % expressionPercents.size());
    }
}

void CopyWriter::write(Function definition, const Places &places, Insertions &file) {
    const SourceManager &sources = definition->getASTContext().getSourceManager();
    const llvm::StringRef source = sources.getBufferData(sources.getMainFileID());
    for (const Function declaration : definition->redecls()) {
        Insertions copy;
        annotate(declaration, source, copy);
        if (declaration == definition)
            scatter(places, copy);
        // A prototype's copy takes over the semicolon.
        if (const auto span = wholeSpanOf(declaration))
            file.add(span->end, (declaration == definition ? "\n" : ";\n") +
                                    copy.applyTo(source.take_front(span->end), span->begin));
    }
}

// The order of the loops is that of the texts that meet at one offset.
void CopyWriter::scatter(const Places &places, Insertions &copy) {
    for (const unsigned handler : places.catchAllHandlers)
        copy.add(handler, " PASS_CANCELLATION();");
    for (const unsigned nameEnd : llvm::make_first_range(places.calls))
        copy.add(nameEnd, suffix);

    std::vector<std::pair<Span, Passing>> chosen;
    llvm::copy_if(places.expressions, std::back_inserter(chosen),
                  [&](const auto &) { return chance(expressionPercent_); });
    for (const auto &[span, passing] : chosen)
        copy.add(span.end, "))");
    for (const unsigned statement : places.statements)
        if (chance(statementPercent_))
            copy.add(statement, "yc_yield(" + site() + "); ");
    // Backwards, so that of two expressions that start together the longer opens first.
    for (const auto &[span, passing] : llvm::reverse(chosen)) {
        if (passing == Passing::Impossible || chance(65))
            copy.add(span.begin, "(yc_yield(" + site() + "), (");
        else
            copy.add(span.begin,
                     (passing == Passing::ByValue ? " ::relay_value(" : " ::relay_reference(") +
                         site() + ", (");
    }
    for (const unsigned pause : places.pauses) {
        copy.add(pause, "yc_yield/*");
        copy.add(pause + llvm::StringRef("may_yield").size(), "*/");
    }
}

} // namespace yieldc::differential
