#include "c/emit/part_tables.h"

#include "c/emit/signatures.h"
#include "text/literal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace yieldc {
namespace {

// What tells the runtime whether a pointer has the type of its target.
std::string typeNumber(const std::string &name) {
    if (name == "void")
        return "YC_VOID_TYPE";
    if (name == "char" || name == "signed char" || name == "unsigned char")
        return "YC_BYTE_TYPE";
    constexpr std::uint32_t lowest = 0x10000000;
    return "0x" + llvm::utohexstr(lowest | (llvm::xxh3_64bits(name) % lowest), /*LowerCase=*/true);
}

// The last word of "struct hero", or of "shared.part.hero[0]".
std::string lastWordOf(llvm::StringRef text) {
    text = text.take_until([](char letter) { return letter == '['; });
    return text.substr(text.find_last_of(". ") + 1).str();
}

std::string runtimeKindOf(const Shape &shape) {
    switch (shape.kind) {
    case Shape::Kind::Char:
        return "YC_IS_CHAR";
    case Shape::Kind::Bool:
        return "YC_IS_BOOL";
    case Shape::Kind::Pointer:
        return "YC_IS_POINTER";
    case Shape::Kind::FunctionPointer:
        return "YC_IS_FUNCTION_POINTER";
    case Shape::Kind::Array:
    case Shape::Kind::Complex:
        return "YC_IS_ARRAY";
    case Shape::Kind::Struct:
        return "YC_IS_STRUCT";
    case Shape::Kind::Union:
        return "YC_IS_UNION";
    case Shape::Kind::Frame:
        return "YC_IS_FRAME";
    default:
        return "YC_IS_OPAQUE";
    }
}

} // namespace

std::string savedName(const std::string &text) {
    return text.empty() ? "YC_NO_NAME" : "YC_SAVED_NAME(" + stringLiteral(text) + ")";
}

std::string PartTables::freshName(const std::string &role, const std::string &about) {
    return names_.fresh("yc_" + role + "_" + prefix_ + lastWordOf(about));
}

std::string PartTables::addArray(const std::string &type, const std::string &wish,
                                 const std::vector<std::string> &items) {
    std::string name = names_.fresh(wish);
    lines.push_back("static const " + type + " " + name + "[] = {");
    for (const std::string &item : items)
        lines.push_back("    " + item + (&item == &items.back() ? "};" : ","));
    return name;
}

std::string PartTables::part(Index shape, const PartSite &site) {
    const Shape &own = program_.saving.shapes[shape];
    const std::string where = joined(
        {"(" + joined({stringLiteral(site.key), std::to_string(site.line), typeNumber(own.name)}) +
             ")",
         site.owner, site.member});
    const std::string inner = innerTable(shape, site);
    const std::string target = own.kind == Shape::Kind::Pointer ? typeNumber(own.target) : "0";
    const std::string targetSize =
        own.isTargetComplete ? "sizeof *YC_MEMBER(" + site.owner + ", " + site.member + ")" : "0";
    if (own.saver.empty()) {
        if (own.kind == Shape::Kind::Integer || own.kind == Shape::Kind::Float)
            return "YC_SAVED_NUMBER(" + where + ")";
        if (own.kind == Shape::Kind::Enum)
            return "YC_SAVED_ENUM(" + joined({where, inner}) + ")";
        if (own.kind == Shape::Kind::Pointer)
            return (own.isTargetComplete ? "YC_SAVED_POINTER(" : "YC_SAVED_ADDRESS(") +
                   joined({where, target}) + ")";
        if (inner.empty() && own.kind != Shape::Kind::Frame)
            return "YC_SAVED_PLAIN(" + joined({where, runtimeKindOf(own)}) + ")";
    }
    const std::string contents =
        own.kind == Shape::Kind::Frame     ? "NULL, " + std::to_string(site.calleePosition)
        : own.kind == Shape::Kind::Pointer ? joined({inner.empty() ? "NULL" : inner, targetSize})
        : inner.empty()                    ? "YC_SAVED_NONE"
                                           : "YC_SAVED_ALL(" + inner + ")";
    return "YC_SAVED_PART(" +
           joined({where, runtimeKindOf(own), target, contents,
                   own.saver.empty() ? "NULL" : "&" + own.saver}) +
           ")";
}

std::string PartTables::wholePart(Index shape, const std::string &declaration) {
    if (const auto found = whole_.find(shape); found != whole_.end())
        return found->second;
    const std::string holder = names_.fresh("yc_holder_" + prefix_ + "of_memory");
    lines.push_back("typedef struct { " + declaration + "; } " + holder + ";");
    const std::string item = part(shape, {holder, "yc_element", ""});
    return whole_[shape] = addArray("yc_saved_part", "yc_layout_" + prefix_ + "of_memory", {item});
}

// The name of the array of its constants, members or element; or nothing.
std::string PartTables::innerTable(Index index, const PartSite &site) {
    if (const auto found = inner_.find(index); found != inner_.end())
        return found->second;
    const Shape &shape = program_.saving.shapes[index];
    const std::string suffix = prefix_ + lastWordOf(site.member);
    std::string name;
    if (!shape.members.empty()) {
        name = membersTable(shape, site);
    } else if (shape.kind == Shape::Kind::Enum) {
        std::vector<std::string> items;
        for (const ShapeConstant &constant : shape.constants) {
            usersNames.insert(constant.name);
            items.push_back("{" + savedName(constant.name) + ", " + constant.value + "}");
        }
        name = addArray("yc_saved_constant", "yc_constants_" + suffix, items);
    } else if (shape.kind == Shape::Kind::Complex) {
        name = addArray("yc_saved_part", "yc_element_" + suffix,
                        {"YC_SAVED_HALF(" + joined({site.owner, site.member}) + ")"});
    } else if (shape.kind == Shape::Kind::Array) {
        const std::string item = part(shape.element, {site.owner, site.member + "[0]", ""});
        name = addArray("yc_saved_part", "yc_element_" + suffix, {item});
    } else if (shape.element != none) {
        name = wholePart(shape.element, "__typeof__(*YC_MEMBER(" +
                                            joined({site.owner, site.member}) + ")) yc_element");
    }
    return inner_[index] = name;
}

std::string PartTables::membersTable(const Shape &shape, const PartSite &site) {
    const bool hasBits = std::ranges::any_of(shape.members, &ShapeMember::width);
    const std::string owner = freshName("struct", site.member);
    for (const std::string &condition : shape.conditions)
        lines.push_back("#if " + condition + "\n" + errorAbout("'" + shape.name + "'") + "#endif");
    lines.push_back("typedef " +
                    std::string(hasBits ? "YC_WRITABLE_MEMBER_TYPE(" : "YC_MEMBER_TYPE(") +
                    joined({site.owner, site.member}) + ") " + owner + ";");
    std::vector<std::string> items;
    for (const ShapeMember &member : shape.members) {
        usersNames.insert(member.name);
        items.push_back(member.width > 0 ? bitField(member, owner)
                                         : part(member.shape, {owner, member.name, member.name}));
    }
    return addArray("yc_saved_part", "yc_members_" + prefix_ + lastWordOf(site.member), items);
}

// It has no address, and so gets two functions.
std::string PartTables::bitField(const ShapeMember &member, const std::string &owner) {
    const Shape &shape = program_.saving.shapes[member.shape];
    const std::string bits = freshName("bits", member.name);
    lines.push_back((member.isConst ? "YC_CONST_BIT_FIELD(" : "YC_BIT_FIELD(") +
                    joined({bits, owner, member.name, std::to_string(member.width)}) + ")");
    const bool isEnum = shape.kind == Shape::Kind::Enum;
    const std::string kind = shape.kind == Shape::Kind::Bool
                                 ? "YC_IS_BOOL"
                                 : std::string(shape.isSigned ? "YC_IS_SIGNED" : "YC_IS_UNSIGNED") +
                                       (isEnum ? "_ENUM" : "");
    const std::string constants =
        isEnum ? "YC_SAVED_ALL(" + innerTable(member.shape, {owner, member.name, ""}) + ")"
               : "YC_SAVED_NONE";
    return "YC_SAVED_BITS(" + joined({stringLiteral(member.name), kind, bits, constants}) + ")";
}

} // namespace yieldc
