#include "c/model/type.h"

#include <algorithm>

namespace yieldc {

void Needs::add(const Needs &other) {
    declarations.insert(other.declarations.begin(), other.declarations.end());
    edits.insert(edits.end(), other.edits.begin(), other.edits.end());
    values.insert(values.end(), other.values.begin(), other.values.end());
    forwardTags.insert(other.forwardTags.begin(), other.forwardTags.end());
    frames.insert(other.frames.begin(), other.frames.end());
    includes.insert(other.includes.begin(), other.includes.end());
    readyOffset = std::max(readyOffset, other.readyOffset);
    if (privateName.empty())
        privateName = other.privateName;
    if (varyingMacro.empty())
        varyingMacro = other.varyingMacro;
    if (obstacle.empty())
        obstacle = other.obstacle;
}

std::string declare(const Type &type, const std::string &name) {
    std::string text;
    for (const Fragment &fragment : type.before)
        text += std::get<std::string>(fragment);
    if (name.empty() && text.ends_with(' '))
        text.pop_back();
    text += name;
    for (const Fragment &fragment : type.after)
        text += std::get<std::string>(fragment);
    return text;
}

} // namespace yieldc
