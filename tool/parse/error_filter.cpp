#include "parse/error_filter.h"

#include "parse/annotations.h"
#include "parse/own_errors.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>

namespace yieldc {
namespace {

using namespace clang;

// Outside a body, an error may leave a type or a value wrong. These leave an attribute out, as of
// GCC's malloc(free), or spoil one function's declaration.
bool isHarmlessAtFileScope(unsigned error) {
    return llvm::is_contained({diag::err_attribute_wrong_number_arguments,
                               diag::err_attribute_too_many_arguments, diag::err_main_arg_wrong,
                               diag::err_main_surplus_args, diag::err_conflicting_types},
                              error);
}

bool concernsCoroutines(const clang::Token &token, const ASTContext &ast) {
    if (!token.is(tok::identifier))
        return false;
    const IdentifierInfo *name = token.getIdentifierInfo();
    return name->getName().starts_with("yc_") || name->getName().trim('_') == "annotate" ||
           llvm::any_of(ast.getTranslationUnitDecl()->lookup(name), [](const NamedDecl *found) {
               return isCoroutine(dyn_cast<FunctionDecl>(found));
           });
}

// By its tokens, since the tree lacks whatever Clang could not parse.
bool isApartFromCoroutines(const FunctionDecl *function, const PreprocessorLog &log) {
    const auto find = [&](SourceLocation place) {
        return llvm::find_if(log.tokens, [&](const LoggedToken &logged) {
            return logged.token.getLocation() == place;
        });
    };
    const auto first = find(function->getBeginLoc()), last = find(function->getEndLoc());
    if (isCoroutine(function) || last == log.tokens.end() || first > last ||
        (function->doesThisDeclarationHaveABody() && !last->token.is(tok::r_brace)))
        return false;
    return std::none_of(first, last, [&](const LoggedToken &logged) {
        return concernsCoroutines(logged.token, function->getASTContext());
    });
}

// The first that is defined in a file that is read as C++11 or older, or null.
const FunctionDecl *findCoroutineInOldCxx(const DeclContext *scope) {
    const LangOptions &language = scope->getParentASTContext().getLangOpts();
    if (!language.CPlusPlus || language.CPlusPlus14)
        return nullptr;
    for (const Decl *each : scope->decls()) {
        if (const auto *pattern = dyn_cast<TemplateDecl>(each))
            each = pattern->getTemplatedDecl();
        const auto *function = dyn_cast_or_null<FunctionDecl>(each);
        if (isCoroutine(function) &&
            (function->doesThisDeclarationHaveABody() || function->willHaveBody()))
            return function;
        if (isa_and_nonnull<NamespaceDecl, LinkageSpecDecl, RecordDecl>(each))
            if (const FunctionDecl *inner = findCoroutineInOldCxx(cast<DeclContext>(each)))
                return inner;
    }
    return nullptr;
}

} // namespace

ErrorFilter::ErrorFilter(CompilerInstance &instance, std::function<bool()> compilerAcceptsInput)
    : instance_(instance), printer_(instance.getDiagnosticClient()),
      ownedPrinter_(instance.getDiagnostics().takeClient()),
      askCompiler_(std::move(compilerAcceptsInput)) {}

ErrorFilter &ErrorFilter::install(CompilerInstance &instance,
                                  std::function<bool()> compilerAcceptsInput) {
    auto *filter = new ErrorFilter(instance, std::move(compilerAcceptsInput));
    instance.getDiagnostics().setClient(filter, /*ShouldOwnClient=*/true);
    return *filter;
}

bool ErrorFilter::mayWithdraw(const clang::Diagnostic &error) {
    const bool isOurOwn = error.getID() >= diag::DIAG_UPPER_LIMIT;
    if (isOurOwn || getNumErrors() > 0 || !instance_.hasSema() ||
        instance_.getSema().inTemplateInstantiation())
        return false;
    const FunctionDecl *function = instance_.getSema().getCurFunctionDecl();
    if (function != nullptr ? function->isTemplated() || isCoroutine(function)
                            : !isHarmlessAtFileScope(error.getID()))
        return false;
    const SourceManager &sources = instance_.getSourceManager();
    const SourceLocation place = function ? function->getLocation() : error.getLocation();
    // GCC lets a declaration conflict only with an implicit one, which a call in a body made.
    if (error.getID() == diag::err_conflicting_types &&
        (sources.isInSystemHeader(place) || instance_.getFrontendOpts().SkipFunctionBodies))
        return false;
    if (sources.isInSystemHeader(place))
        return true;
    if (instance_.getLangOpts().CPlusPlus || !askCompiler_)
        return false;
    if (!compilerAccepts_)
        compilerAccepts_ = askCompiler_();
    return *compilerAccepts_;
}

void ErrorFilter::HandleDiagnostic(DiagnosticsEngine::Level level,
                                   const clang::Diagnostic &diagnostic) {
    if (level == DiagnosticsEngine::Error && getNumErrors() == 0 && !isSettling_ &&
        instance_.hasASTContext() &&
        findCoroutineInOldCxx(instance_.getASTContext().getTranslationUnitDecl()) != nullptr) {
        instance_.getDiagnostics().setSuppressAllDiagnostics(true); // `settle` gives their cause
        return;
    }
    if (level == DiagnosticsEngine::Error && getNumErrors() == 0 && instance_.hasSema() &&
        isAttributeAfterAnnotation(diagnostic)) {
        instance_.getDiagnostics().Reset(/*soft=*/true);
        return;
    }
    if (const char *advice = instance_.hasSema()
                                 ? adviceOnLoweredTemplate(diagnostic, instance_.getSema())
                                 : nullptr)
        advice_.push_back({diagnostic.getLocation(), advice});
    if (level != DiagnosticsEngine::Error || !mayWithdraw(diagnostic)) {
        DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
        printer_.HandleDiagnostic(level, diagnostic);
        // As for <yieldc.hpp> in C++11. Other errors would only follow from it.
        if (diagnostic.getID() == diag::err_pp_hash_error &&
            instance_.getSourceManager()
                .getFilename(diagnostic.getLocation())
                .ends_with("yieldc.hpp"))
            instance_.getDiagnostics().setSuppressAllDiagnostics(true);
        return;
    }
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    latest_ = {diagnostic.getLocation(), message.str().str()};
    if (FunctionDecl *function = instance_.getSema().getCurFunctionDecl())
        unreadFunctions_.insert({function, *latest_});
    // The engine forgets the error, and so drops the notes that follow it.
    instance_.getDiagnostics().Reset(/*soft=*/true);
}

void ErrorFilter::noteDeclaration(Decl *declaration) {
    auto *function = dyn_cast<FunctionDecl>(declaration);
    if (function == nullptr || !function->isInvalidDecl() || !latest_)
        return;
    if (function->isMain()) // its parameters are odd, but its body was parsed as usual
        function->setInvalidDecl(false);
    else
        unreadFunctions_.insert({function, *latest_});
}

void ErrorFilter::settle(const PreprocessorLog &log) {
    DiagnosticsEngine &engine = instance_.getDiagnostics();
    isSettling_ = true;
    if (const FunctionDecl *coroutine =
            findCoroutineInOldCxx(instance_.getASTContext().getTranslationUnitDecl());
        coroutine != nullptr && getNumErrors() == 0) {
        engine.setSuppressAllDiagnostics(false);
        engine.Report(coroutine->getLocation(),
                      engine.getCustomDiagID(DiagnosticsEngine::Error,
                                             "a C++ coroutine needs C++14 or later; give "
                                             "-std=c++14 to yieldc and to the compiler"));
        return;
    }
    for (const WithdrawnError &each : advice_)
        engine.Report(each.location, engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
            << each.message;
    for (const auto &[function, error] : unreadFunctions_) {
        if (isApartFromCoroutines(function, log))
            function->setBody(nullptr);
        else
            engine.Report(error.location, engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
                << error.message;
    }
}

void ErrorFilter::BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) {
    printer_.BeginSourceFile(language, preprocessor);
}

void ErrorFilter::EndSourceFile() {
    printer_.EndSourceFile();
}

} // namespace yieldc
