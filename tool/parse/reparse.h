// Parses generated code in the input's place, without a word about what is wrong with it.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>
#include <string>
#include <vector>

namespace yieldc {

enum class Bodies : std::uint8_t { Skip, Parse };

void reparse(const std::vector<std::string> &commandLine, const std::string &ownHeader,
             const std::string &generated, Bodies bodies,
             std::unique_ptr<clang::ASTConsumer> consumer);

} // namespace yieldc
