// Clang rejects some code that GCC compiles, such as this in avr-libc:
//
//     static inline void wdt_enable(...) { if (0) asm("out %0, r0" : : "I"(64)); }
//
// Such an error needn't stop the lowering if it lies in a function that has nothing to do with
// coroutines. The error is withdrawn, and the function loses its body in the tree, so that later
// stages assume the worst of it, as of one in another file.
//
// A system header is trusted. For the user's own C, the user's compiler must accept the input.
#pragma once

#include "parse/preprocessor_log.h"

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/MapVector.h>

#include <functional>

namespace yieldc {

class ErrorFilter : public clang::DiagnosticConsumer {
public:
    // Puts a filter before the instance's printer. The instance owns it.
    static ErrorFilter &install(clang::CompilerInstance &instance,
                                std::function<bool()> compilerAcceptsInput);

    // Must see every declaration at file scope, as soon as it is parsed.
    void noteDeclaration(clang::Decl *declaration);
    // After the parse: drops the bodies, or reports an error after all.
    void settle(const PreprocessorLog &log);

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                          const clang::Diagnostic &diagnostic) override;
    void BeginSourceFile(const clang::LangOptions &language,
                         const clang::Preprocessor *preprocessor) override;
    void EndSourceFile() override;

private:
    struct WithdrawnError {
        clang::SourceLocation location;
        std::string message;
    };

    ErrorFilter(clang::CompilerInstance &instance, std::function<bool()> compilerAcceptsInput);

    bool mayWithdraw(const clang::Diagnostic &error);

    clang::CompilerInstance &instance_;
    clang::DiagnosticConsumer &printer_;
    std::unique_ptr<clang::DiagnosticConsumer> ownedPrinter_;
    std::function<bool()> askCompiler_;
    std::optional<bool> compilerAccepts_;
    bool isSettling_ = false;
    std::optional<WithdrawnError> latest_;
    std::vector<WithdrawnError> advice_; // which follows all of Clang's own errors
    llvm::MapVector<clang::FunctionDecl *, WithdrawnError> unreadFunctions_;
};

} // namespace yieldc
