// Messages for the user, gathered by every stage and printed by parse/parse.cpp.
#pragma once

#include "model/source.h"

#include <utility>

namespace yieldc {

struct Diagnostic {
    enum class Severity : std::uint8_t { Note, Warning, Error };

    Severity severity = Severity::Error;
    Location location = 0;
    std::string message;
};

class Diagnostics {
public:
    void error(Location location, std::string message) {
        all_.push_back({Diagnostic::Severity::Error, location, std::move(message)});
        failed_ = true;
    }
    void warning(Location location, std::string message) {
        all_.push_back({Diagnostic::Severity::Warning, location, std::move(message)});
    }
    void note(Location location, std::string message) {
        all_.push_back({Diagnostic::Severity::Note, location, std::move(message)});
    }

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] const std::vector<Diagnostic> &all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
    bool failed_ = false;
};

inline std::string inQuotes(const std::string &name) {
    return "'" + name + "'";
}

} // namespace yieldc
