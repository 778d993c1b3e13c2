// Parses generated code in the input's place, and prints nothing.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>
#include <string>
#include <vector>

namespace yieldc {

enum class Bodies : std::uint8_t { Skip, Parse };

struct ReparseError {
    // As the #line directives give it.
    struct Place {
        std::string file;
        unsigned line = 0;
    };

    std::string message;
    // Those in the generated code: the error's own, and then the instantiations that led to it.
    std::vector<Place> places;
};

// Gives its errors. With Bodies::Skip, the consumer may still ask for some.
std::vector<ReparseError> reparse(const std::vector<std::string> &commandLine,
                                  const std::string &ownHeader, const std::string &generated,
                                  Bodies bodies, std::unique_ptr<clang::ASTConsumer> consumer);

} // namespace yieldc
