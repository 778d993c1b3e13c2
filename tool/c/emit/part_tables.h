// Writes the tables of types; <yieldc/detail/tables.h> has their macros. For `struct hero hero`:
//
//     typedef YC_MEMBER_TYPE(struct yc_frame_quest, hero) yc_struct_hero;
//     static const yc_saved_part yc_members_hero[] = {
//         YC_SAVED_NUMBER(("health", 0, 0x6d4c31b2), yc_struct_hero, health), ...};
//
// A type is named through a member that has it, so it may be local, hoisted or without a name.
#pragma once

#include "c/model/program.h"

namespace yieldc {

// Where a part lies.
struct PartSite {
    std::string owner;  // a struct type
    std::string member; // a designator in it
    std::string key;    // its name in a save
    unsigned line = 0;
    Index calleePosition = 0; // of a frame
};

class PartTables {
public:
    // `prefix` keeps the names apart from those of another lowered header.
    PartTables(const Program &program, Names &names, std::string prefix)
        : program_(program), names_(names), prefix_(std::move(prefix)) {}

    // An initialiser. The tables that it names are added to the lines first.
    std::string part(Index shape, const PartSite &site);
    // The name of a part that stands alone, for memory of the type that `declaration` gives to
    // `yc_element`.
    std::string wholePart(Index shape, const std::string &declaration);
    // Adds a static array, and gives its name.
    std::string addArray(const std::string &type, const std::string &wish,
                         const std::vector<std::string> &items);

    std::vector<std::string> lines;
    std::set<std::string> usersNames; // of members and constants, which no macro may replace

private:
    std::string innerTable(Index index, const PartSite &site);
    std::string membersTable(const Shape &shape, const PartSite &site);
    std::string bitField(const ShapeMember &member, const std::string &owner);
    std::string freshName(const std::string &role, const std::string &about);

    const Program &program_;
    Names &names_;
    std::string prefix_;
    std::map<Index, std::string> inner_, whole_; // by shape
};

std::string savedName(const std::string &text);

} // namespace yieldc
