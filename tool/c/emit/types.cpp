#include "c/emit/types.h"

namespace yieldc {
namespace {

void writeFragments(Writer &out, const std::vector<Fragment> &fragments, bool endsType) {
    for (const Fragment &fragment : fragments) {
        if (const Range *range = std::get_if<Range>(&fragment)) {
            out.quote(*range);
            continue;
        }
        std::string_view text = std::get<std::string>(fragment);
        if (endsType && &fragment == &fragments.back() && text.ends_with(' '))
            text.remove_suffix(1);
        out.text(text);
    }
}

} // namespace

void writeType(Writer &out, const Type &type, const std::string &declarator) {
    writeFragments(out, type.before, declarator.empty());
    out.text(declarator);
    writeFragments(out, type.after, false);
}

void writeVariable(Writer &out, const Type &type, const std::string &name) {
    writeFragments(out, type.alignment, false);
    writeType(out, type, name);
}

std::string writableAddress(const std::string &target, const Type &type) {
    return (type.isConst ? "(void *)&" : "&") + target;
}

void writeAssignment(Writer &out, const std::string &target, const Type &type, bool isBraced,
                     const std::function<void()> &writeValue) {
    if (type.assignable && !isBraced) {
        out.text(target + " = ");
        writeValue();
        return;
    }
    // An array of one can be initialised from a whole struct, which a struct literal can't.
    const bool asElement = !isBraced && !type.isArray;
    out.text(type.assignable
                 ? target + " = ("
                 : "yc_copy(" + writableAddress(target, type) + (asElement ? ", (" : ", &("));
    writeType(out, type, asElement ? "[1]" : "");
    out.text(isBraced ? ")" : "){");
    writeValue();
    out.text(isBraced ? "" : "}");
    out.text(type.assignable ? "" : ", sizeof " + target + ")");
}

std::string copying(const std::string &target, const Type &type, const std::string &source) {
    if (type.assignable)
        return target + " = " + source + ";";
    return "yc_copy(" + writableAddress(target, type) + ", &" + source + ", sizeof " + source +
           ");";
}

std::string declarePointer(const Type &type, const std::string &name) {
    return declare(type, "*" + name);
}

} // namespace yieldc
