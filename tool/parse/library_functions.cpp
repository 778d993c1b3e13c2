#include "parse/library_functions.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

namespace yieldc {

using namespace clang;

namespace {

bool isHarmlessLibraryFunction(const FunctionDecl *function, StringRef name) {
    static const llvm::StringSet<> names{
        "memcpy",   "memmove", "memset",  "memcmp",   "memchr",    "strlen",      "strnlen",
        "strcmp",   "strncmp", "strcpy",  "strncpy",  "strcat",    "strncat",     "strchr",
        "strrchr",  "strstr",  "strspn",  "strcspn",  "atoi",      "atol",        "atof",
        "puts",     "fputs",   "fgets",   "fread",    "fwrite",    "read",        "write",
        "printf",   "fprintf", "sprintf", "snprintf", "vprintf",   "vfprintf",    "vsnprintf",
        "sscanf",   "setjmp",  "_setjmp", "longjmp",  "sigsetjmp", "__sigsetjmp", "siglongjmp",
        "va_start", "va_end",  "va_copy"};
    const SourceManager &sources = function->getASTContext().getSourceManager();
    const bool isLibrary = function->getBuiltinID() != 0 ||
                           sources.isInSystemHeader(function->getFirstDecl()->getLocation());
    // In C++, a class or a namespace may have a `read` of its own.
    return isLibrary &&
           (function->isExternC() || !function->getASTContext().getLangOpts().CPlusPlus) &&
           names.contains(name);
}

// Printing an address shows it, so it must not change.
bool mayPrintAddress(const CallExpr *call, StringRef name) {
    if (!name.ends_with("printf") || name.starts_with("v"))
        return false;
    static const llvm::Regex addressConversion("%[^a-zA-Z%]*p");
    const unsigned position = call->getDirectCallee()->getNumParams() - 1;
    const auto *format =
        position < call->getNumArgs()
            ? dyn_cast<StringLiteral>(call->getArg(position)->IgnoreParenImpCasts())
            : nullptr;
    return format == nullptr || addressConversion.match(format->getBytes());
}

} // namespace

bool keepsNoArgument(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee == nullptr || callee->getIdentifier() == nullptr)
        return false;
    StringRef name = callee->getName();
    name.consume_front("__builtin_");
    if (name.starts_with("__") && name.ends_with("_chk")) // as _FORTIFY_SOURCE has them
        name = name.drop_front(2).drop_back(4);
    return isHarmlessLibraryFunction(callee, name) && !mayPrintAddress(call, name);
}

} // namespace yieldc
