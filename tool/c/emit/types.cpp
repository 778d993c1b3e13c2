#include "c/emit/types.h"

namespace yieldc {
namespace {

void writeFragments(Writer &out, const std::vector<Fragment> &fragments) {
    for (const Fragment &fragment : fragments) {
        if (const Range *range = std::get_if<Range>(&fragment))
            out.quote(*range);
        else
            out.text(std::get<std::string>(fragment));
    }
}

} // namespace

void writeType(Writer &out, const Type &type, const std::string &declarator) {
    std::vector<Fragment> before = type.before;
    std::string *last = before.empty() ? nullptr : std::get_if<std::string>(&before.back());
    if (declarator.empty() && last != nullptr && last->ends_with(' '))
        last->pop_back();
    writeFragments(out, before);
    out.text(declarator);
    writeFragments(out, type.after);
}

void writeVariable(Writer &out, const Type &type, const std::string &name) {
    writeFragments(out, type.alignment);
    writeType(out, type, name);
}

std::string writableAddress(const std::string &target, const Type &type) {
    return (type.isConst || type.isRestrict ? "(void *)&" : "&") + target;
}

std::string castOfSource(const Type &type) {
    return type.isRestrict ? "(const volatile void *)" : "";
}

void writeAssignment(Writer &out, const std::string &target, const Type &type,
                     const std::function<void()> &writeValue, ValueForm form) {
    const bool isBraced = form == ValueForm::Braced;
    if (type.assignable && !isBraced) {
        out.text(target + " = ");
        writeValue();
        return;
    }
    // An array of one can be initialised from a whole struct, which a struct literal can't.
    const bool asElement = !isBraced && !type.isArray;
    out.text(type.assignable ? target + " = ("
                             : "yc_copy(" + writableAddress(target, type) + ", " +
                                   castOfSource(type) + (asElement ? "(" : "&("));
    writeType(out, type, asElement ? "[1]" : "");
    out.text(isBraced ? ")" : "){");
    writeValue();
    out.text(isBraced ? "" : "}");
    out.text(type.assignable ? "" : ", sizeof " + target + ")");
}

std::string copying(const std::string &target, const Type &type, const std::string &source) {
    if (type.assignable)
        return target + " = " + source + ";";
    return "yc_copy(" + writableAddress(target, type) + ", " + castOfSource(type) + "&" + source +
           ", sizeof " + source + ");";
}

std::string declarePointer(const Type &type, const std::string &name) {
    return declare(type, "*" + name);
}

} // namespace yieldc
