#include "parse/nesting.h"

#include "parse/parse.h"

#include <cstdlib>

namespace yieldc {
namespace {

std::uintptr_t stackPosition() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

} // namespace

StackGauge::StackGauge() : base_(stackPosition()) {}

void StackGauge::check(const clang::Sema &sema, clang::SourceLocation location) const {
    constexpr unsigned scopesPerStatement = 2;
    const std::uintptr_t here = stackPosition();
    const clang::Scope *scope = sema.getCurScope();
    if (std::max(here, base_) - std::min(here, base_) < parserStackBytes / 4 &&
        (scope == nullptr || scope->getDepth() <= scopesPerStatement * nestingLimit))
        return;
    clang::DiagnosticsEngine &diagnostics = sema.getDiagnostics();
    diagnostics.Report(location, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << nestingMessage();
    std::_Exit(1); // nothing has been written yet
}

const clang::Stmt *findTooDeep(const clang::Stmt *root) {
    std::vector<std::pair<const clang::Stmt *, unsigned>> pending{{root, 0}};
    while (!pending.empty()) {
        const auto [statement, depth] = pending.back();
        pending.pop_back();
        if (statement == nullptr)
            continue;
        if (depth > nestingLimit)
            return statement;
        for (const clang::Stmt *child : statement->children())
            pending.emplace_back(child, depth + 1);
    }
    return nullptr;
}

std::string nestingMessage() {
    return "statements and expressions are nested more than " + std::to_string(nestingLimit) +
           " deep; split this into smaller parts";
}

} // namespace yieldc
