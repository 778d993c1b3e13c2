#include "c/read/control.h"

#include "c/read/jump_buffers.h"
#include "parse/annotations.h"

#include <clang/AST/Attr.h>

namespace yieldc {
namespace {

using namespace clang;

// The statements around some code that take its jumps.
struct JumpCatchers {
    bool loop = false;
    bool switchStatement = false;
};

const Stmt *findJump(const Stmt *code, JumpCatchers around) {
    if ((isa<BreakStmt>(code) && !around.loop && !around.switchStatement) ||
        (isa<ContinueStmt>(code) && !around.loop) ||
        (isa<SwitchCase>(code) && !around.switchStatement))
        return code;
    around.loop = around.loop || isa<ForStmt, WhileStmt, DoStmt>(code);
    around.switchStatement = around.switchStatement || isa<SwitchStmt>(code);
    for (const Stmt *child : code->children())
        if (const Stmt *jump = child != nullptr ? findJump(child, around) : nullptr)
            return jump;
    return nullptr;
}

bool isControl(const Stmt *code) {
    if (const auto *declarations = dyn_cast<DeclStmt>(code))
        return llvm::any_of(declarations->decls(),
                            [](const Decl *declared) { return declared->hasAttr<CleanupAttr>(); });
    if (const auto *assembly = dyn_cast<GCCAsmStmt>(code))
        return assembly->isAsmGoto();
    if (isa<StmtExpr>(code))
        return findOuterJump(code) != nullptr;
    return isSuspension(code) || isDefer(code) || isSetJump(code) ||
           isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt>(code);
}

} // namespace

bool isSuspension(const Stmt *code) {
    const auto *call = dyn_cast<CallExpr>(code);
    return call != nullptr &&
           (isSuspensionMarker(markerName(call)) || isCoroutine(call->getDirectCallee()));
}

const Stmt *findOuterJump(const Stmt *code) {
    return findJump(code, {});
}

bool ControlFinder::holdsControl(const Stmt *code) {
    if (const auto found = known_.find(code); found != known_.end())
        return found->second;
    const bool holds =
        isControl(code) || operands_.isResumableCall(code) ||
        llvm::any_of(operands_.of(code, Access::Read),
                     [this](const Operand &operand) { return holdsControl(operand.code); });
    known_[code] = holds;
    return holds;
}

} // namespace yieldc
