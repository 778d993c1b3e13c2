// Refuses code nested so deeply that parsing or lowering it would overflow the stack.
#pragma once

#include <clang/AST/Stmt.h>
#include <clang/Sema/Sema.h>

namespace yieldc {

inline constexpr unsigned nestingLimit = 5000;

// Clang's parser recurses without a limit on chains such as `else if`, and can't be unwound.
class StackGauge {
public:
    StackGauge();
    // Reports an error and exits if the stack has grown far since construction, or if there are so
    // many scopes that each name's lookup is slow.
    void check(const clang::Sema &sema, clang::SourceLocation location) const;

private:
    std::uintptr_t base_;
};

// A statement or expression below `root` that lies past the limit, or null.
const clang::Stmt *findTooDeep(const clang::Stmt *root);
std::string nestingMessage();

} // namespace yieldc
