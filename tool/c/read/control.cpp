#include "c/read/control.h"

#include "parse/annotations.h"

#include <clang/AST/Attr.h>

namespace yieldc {
namespace {

using namespace clang;

const Stmt *findJump(const Stmt *code, bool inLoop, bool inSwitch) {
    if ((isa<BreakStmt>(code) && !inLoop && !inSwitch) || (isa<ContinueStmt>(code) && !inLoop) ||
        (isa<SwitchCase>(code) && !inSwitch))
        return code;
    inLoop = inLoop || isa<ForStmt, WhileStmt, DoStmt>(code);
    inSwitch = inSwitch || isa<SwitchStmt>(code);
    for (const Stmt *child : code->children())
        if (const Stmt *jump = child != nullptr ? findJump(child, inLoop, inSwitch) : nullptr)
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
    return isSuspension(code) || isDefer(code) ||
           isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt>(code);
}

} // namespace

bool isSuspension(const Stmt *code) {
    const auto *call = dyn_cast<CallExpr>(code);
    return call != nullptr &&
           (isSuspensionMarker(markerName(call)) || isCoroutine(call->getDirectCallee()));
}

const Stmt *findOuterJump(const Stmt *code) {
    return findJump(code, false, false);
}

bool ControlFinder::holdsControl(const Stmt *code) {
    if (const auto found = known_.find(code); found != known_.end())
        return found->second;
    const bool holds = isControl(code) || llvm::any_of(operands_.of(code, Access::Read),
                                                       [this](const Operand &operand) {
                                                           return holdsControl(operand.code);
                                                       });
    known_[code] = holds;
    return holds;
}

} // namespace yieldc
