#include "report/explain.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace yieldc {
namespace {

void listFields(std::ostream &out, const FunctionReport &function) {
    const std::vector<FieldReport> &fields = function.frame.fields;
    if (fields.empty())
        return;
    std::size_t width = std::string_view("field").size();
    for (const FieldReport &field : fields)
        width = std::max(width, field.path.size());
    const auto row = [&](auto offset, auto bytes, std::string_view path, std::string_view why) {
        out << std::right << std::setw(8) << offset << std::setw(7) << bytes << "  " << std::left
            << std::setw(static_cast<int>(width)) << path << "  " << why << '\n';
    };
    row("offset", "bytes", "field", "holds");
    for (const FieldReport &field : fields) {
        if (function.sizesKnown)
            row(field.offset, field.bytes, field.path, field.purpose);
        else
            row("?", "?", field.path, field.purpose);
    }
}

std::string frameSize(const FunctionReport &function) {
    if (!function.sizesKnown)
        return "unknown size";
    return std::to_string(function.frame.bytes) + (function.frame.bytes == 1 ? " byte" : " bytes");
}

} // namespace

const char *engineName(Engine engine) {
    switch (engine) {
    case Engine::SharedStack:
        return "shared-stack";
    case Engine::PrivateStack:
        return "private-stack";
    case Engine::Stackless:
        break;
    }
    return "stackless";
}

std::string explanation(const std::string &file, const std::vector<FunctionReport> &functions) {
    if (functions.empty())
        return file + ": no coroutines\n";
    std::ostringstream out;
    for (const FunctionReport &function : functions) {
        if (&function != &functions.front())
            out << '\n';
        out << (function.frame.file.empty() ? file : function.frame.file) << ':'
            << function.frame.line << ": " << function.name << ": " << engineName(function.engine)
            << ", frame of " << frameSize(function)
            << (function.allocates ? ", allocates\n" : "\n");
        if (function.isInferred)
            out << "  inferred from " << function.path << '\n';
        if (!function.reason.empty())
            out << "  " << function.reason << '\n';
        listFields(out, function);
    }
    return out.str();
}

} // namespace yieldc
