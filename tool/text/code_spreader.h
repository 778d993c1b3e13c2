// Generated code comes on one line, so that it fits a line of the input. Where lines need not
// match, this gives each statement a line of its own.
#pragma once

#include <string>
#include <string_view>

namespace yieldc {

class CodeSpreader {
public:
    // Code follows that belongs to a line of the input with this indentation.
    void startLine(std::string_view indent);
    // Something else was written, which must stay on the line.
    void interrupt() { endsStatement_ = false; }
    // Appends `code` to `text`.
    void append(std::string_view code, std::string &text);

private:
    void breakLine(std::string &text) const;

    std::string indent_;
    int depth_ = 0; // of generated blocks, since the line started
    bool endsStatement_ = false;
};

} // namespace yieldc
