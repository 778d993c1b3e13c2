#include "c/read/assembler_names.h"

#include <clang/AST/Stmt.h>
#include <llvm/Support/Regex.h>

#include <vector>

namespace yieldc {

bool definesAssemblerName(const clang::FunctionDecl *function) {
    static const llvm::Regex definition(
        "(^|[\n;])[ \t]*([A-Za-z_.][A-Za-z0-9_.$]*[ \t]*:|\\.(macro|equiv|comm|lcomm)[ \t])");
    for (std::vector<const clang::Stmt *> pending{function->getBody()}; !pending.empty();) {
        const clang::Stmt *next = pending.back();
        pending.pop_back();
        if (next == nullptr)
            continue;
        if (const auto *code = llvm::dyn_cast<clang::AsmStmt>(next);
            code != nullptr && definition.match(code->generateAsmString(function->getASTContext())))
            return true;
        pending.insert(pending.end(), next->child_begin(), next->child_end());
    }
    return false;
}

} // namespace yieldc
