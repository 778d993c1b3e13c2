// The differences between the supported versions of Clang's driver.
#pragma once

#include <llvm/Config/llvm-config.h>

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInvocation.h>

#if LLVM_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#include <clang/Frontend/Utils.h>
#endif

namespace yieldc {

#if LLVM_VERSION_MAJOR >= 22
namespace driver_options = clang::options;
using clang::getDriverOptTable;
#else
namespace driver_options = clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

// Diagnostics without a compiler instance. The consumer must outlive them.
class StandaloneDiagnostics {
#if LLVM_VERSION_MAJOR >= 21
    clang::DiagnosticOptions options;
#else
    clang::DiagnosticOptions *options = new clang::DiagnosticOptions; // the engine owns them
#endif

public:
    explicit StandaloneDiagnostics(clang::DiagnosticConsumer &consumer)
        : engine(new clang::DiagnosticsEngine(new clang::DiagnosticIDs, options, &consumer,
                                              /*ShouldOwnClient=*/false)) {}

    llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> engine;
};

// With the effect of flags such as -fshort-wchar. Null if the target is wrong.
inline llvm::IntrusiveRefCntPtr<clang::TargetInfo>
createTargetInfo(clang::DiagnosticsEngine &diagnostics, clang::CompilerInvocation &invocation) {
#if LLVM_VERSION_MAJOR >= 21
    auto *target = clang::TargetInfo::CreateTargetInfo(diagnostics, invocation.getTargetOpts());
    if (target != nullptr)
        target->adjust(diagnostics, invocation.getLangOpts(), /*Aux=*/nullptr);
#else
    auto *target = clang::TargetInfo::CreateTargetInfo(diagnostics, invocation.TargetOpts);
    if (target != nullptr)
        target->adjust(diagnostics, invocation.getLangOpts());
#endif
    return target;
}

} // namespace yieldc
