// Dependencies in the syntax that Make and Ninja share.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace yieldc {

// Every dependency but the first, the input, also gets an empty rule, so that deleting a header
// doesn't stop Make.
llvm::Expected<std::string> depfileText(const std::string &target,
                                        const std::vector<std::string> &dependencies);

} // namespace yieldc
