#include "cxx/emit/debug_map.h"

#include "text/literal.h"

namespace yieldc::cxx {
namespace {

std::string describeStates(const LoweredFile &program, const States &states,
                           const LoweredFunction &function) {
    std::string text = "0 " + std::to_string(program.source.lineOf(function.tokens.begin));
    for (std::size_t i = 0; i < function.points.size(); ++i) {
        const Index point = function.points[i];
        const Index token = program.points[point].token;
        text += "; " + std::to_string(states.numbers[point]) + " " +
                std::to_string(program.source.lineOf(token));
        if (const Index callee = function.contents.callees[i]; callee != none)
            text += " >" + std::to_string(callee);
    }
    for (const FrameContents::Variable &variable : function.contents.variables)
        text += "; @ " + function.parts[variable.part].name + "=" + std::to_string(variable.part) +
                " " + std::to_string(variable.firstPoint) + " " + std::to_string(variable.endPoint);
    return text;
}

} // namespace

std::string debugMap(const LoweredFile &program, const States &states,
                     const LoweredFunction &function) {
    std::string text = function.name + "; ";
    for (const std::string &parameter : function.contents.parameters)
        text += parameter + ",";
    text += "; " + describeStates(program, states, function);

    constexpr std::size_t bytesPerLine = 88;
    const std::string name = "yc_map_" + function.label;
    std::string map = "YC_DEBUG_MAP(" + name + ",";
    for (std::size_t start = 0; start < text.size();) {
        // At a space, so never inside a character.
        const std::size_t end = std::min(text.find(' ', start + bytesPerLine), text.size());
        map += "\n    " + stringLiteral(std::string_view(text).substr(start, end - start));
        start = end;
    }
    map += ")";
    return program.isHeader
               ? "#ifndef " + name + "\n#define " + name + " " + name + "\n" + map + "\n#endif"
               : map;
}

} // namespace yieldc::cxx
