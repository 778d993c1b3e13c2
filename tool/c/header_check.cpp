#include "c/header_check.h"

namespace yieldc {
namespace {

// A pointer may point at a struct that only one side completes.
bool agree(const MeasuredParameter &left, const MeasuredParameter &right) {
    return left.type == right.type && (left.bytes == 0 || right.bytes == 0 ||
                                       (left.bytes == right.bytes && left.align == right.align));
}

bool differs(const Measurements &source, const Measurements &header, const std::string &function) {
    const auto defined = source.functions.find(function);
    const auto declared = header.functions.find(function);
    return defined != source.functions.end() && declared != header.functions.end() &&
           !std::ranges::equal(defined->second, declared->second, agree);
}

// The members that a header's inline forms, or a caller in another file, read or write.
std::vector<std::string> sharedMembers(const Coroutine &coroutine, const Layout &layout) {
    std::vector<std::string> paths;
    for (const Field &field : layout.fields)
        if (field.kind == Field::Kind::Result ||
            (field.kind == Field::Kind::Variable && field.id < coroutine.parameters.size()))
            paths.push_back(field.path);
    for (const std::string &member : {layout.input, layout.inbox, layout.chain, layout.activity})
        if (!member.empty())
            paths.push_back(member);
    return paths;
}

std::string sameLayout(const std::string &type, const MeasuredFrame &frame,
                       const std::vector<std::string> &members) {
    const std::string next = " &&\n            ";
    std::string test = "sizeof(" + type + ") == " + std::to_string(frame.bytes) + next +
                       "YC_ALIGNOF(" + type + ") == " + std::to_string(frame.align);
    for (const std::string &path : members)
        test += next + "offsetof(" + type + ", " + path +
                ") == " + std::to_string(frame.members.at(path).offset);
    return test;
}

} // namespace

std::set<Index> findAltered(const Measurements &source, const Measurements &header,
                            const std::vector<Index> &defined, Symbols &symbols) {
    std::set<Index> altered;
    for (const Index index : defined) {
        if (!symbols.isShared(index))
            continue;
        for (const Symbol symbol : symbols.frameInterface(index))
            if (!header.compiles || differs(source, header, symbols.sharedName(index, symbol)))
                altered.insert(index);
    }
    return altered;
}

void addLayoutChecks(const Program &program, const Plans &plans, const Measurements &measured,
                     Symbols &symbols, Header &header, std::string &source) {
    std::string checks;
    for (const Index index : header.offered) {
        const auto frame = measured.frames.find(symbols.frameTag(index));
        if (frame == measured.frames.end())
            continue;
        const std::string &name = program.coroutines[index].name;
        // Sizes say nothing about a target with other pointers, which the output still serves.
        checks += "YC_REQUIRE(size_of_" + name + ", these_macros_change_the_frame_of_" + name +
                  "_so_lower_it_again,\n           sizeof(void *) != " +
                  std::to_string(measured.pointerBytes) + " ||\n           (" +
                  sameLayout(symbols.frameType(index), frame->second,
                             sharedMembers(program.coroutines[index], plans[index].frame)) +
                  "));\n";
    }
    header.text.insert(header.text.rfind("#endif"), checks); // inside its include guard
    if (!program.isHeader)
        source += checks;
}

} // namespace yieldc
