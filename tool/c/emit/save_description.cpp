#include "c/emit/save_description.h"

#include "c/model/saved_callees.h"

#include <llvm/ADT/StringExtras.h>

namespace yieldc {
namespace {

namespace json = llvm::json;

std::string integerName(const Shape &shape, std::uint64_t bits) {
    return (shape.isSigned ? "int" : "uint") + std::to_string(bits);
}

// Such as "yc_race(call, yc_await)".
std::string outlineOf(const Plan &plan, const Race &race) {
    std::vector<std::string> arms;
    for (const Index id : race.arms) {
        const Arm &arm = plan.arms[id];
        arms.push_back(arm.inner != none  ? outlineOf(plan, plan.races[arm.inner])
                       : arm.wait != none ? "yc_await"
                                          : "call");
    }
    return race.state == none ? race.form : race.form + "(" + llvm::join(arms, ", ") + ")";
}

class SaveDescriber {
public:
    SaveDescriber(const Program &program, const Plans &plans) : program_(program), plans_(plans) {}

    json::Object describe() {
        json::Object coroutines;
        for (const Index index : definedCoroutines(program_))
            if (const std::optional<SavedFrame> &saved = plans_[index].saved;
                saved && !saved->refusal)
                coroutines[program_.coroutines[index].name] = describeFrame(index, *saved);
        return json::Object{{"version", saveDescriptionVersion},
                            {"coroutines", std::move(coroutines)},
                            {"types", std::move(types_)}};
    }

private:
    // A struct, an array or an enum is a key of "types".
    std::string typeName(Index index, unsigned width = 0) {
        const Shape &shape = program_.saving.shapes[index];
        const std::uint64_t bits = width > 0 ? width : shape.bits;
        if (!shape.saverName.empty())
            return "saved as " + shape.saverName;
        switch (shape.kind) {
        case Shape::Kind::Integer:
            return integerName(shape, bits);
        case Shape::Kind::Float:
            return "float" + std::to_string(bits);
        case Shape::Kind::Complex:
            return "complex" + std::to_string(bits);
        case Shape::Kind::Bool:
            return "bool";
        case Shape::Kind::Pointer:
            return "pointer to " + shape.target;
        case Shape::Kind::FunctionPointer:
            return "function pointer";
        case Shape::Kind::Enum:
        case Shape::Kind::Array:
        case Shape::Kind::Struct:
            return addType(index, bits);
        default:
            return shape.name;
        }
    }

    std::string addType(Index index, std::uint64_t bits) {
        if (const auto found = added_.find({index, bits}); found != added_.end())
            return found->second;
        const Shape &shape = program_.saving.shapes[index];
        json::Object type;
        if (shape.kind == Shape::Kind::Array) {
            type = json::Object{{"length", shape.length}, {"element", typeName(shape.element)}};
        } else if (shape.kind == Shape::Kind::Enum) {
            json::Object constants;
            for (const ShapeConstant &constant : shape.constants)
                constants[constant.name] = constant.number;
            type = json::Object{{"constants", std::move(constants)},
                                {"number", integerName(shape, bits)}};
        } else {
            json::Object members;
            for (const ShapeMember &member : shape.members)
                members[member.name] = typeName(member.shape, member.width);
            type = json::Object{{"members", std::move(members)}};
        }
        // A typedef's name could be that of a plain type.
        std::string name = "type " + shape.name;
        if (const unsigned count = ++repeats_[name]; count > 1)
            name += " #" + std::to_string(count);
        types_[name] = std::move(type);
        return added_[{index, bits}] = name;
    }

    json::Object describePlace(Index index, const SavedPlace &place) {
        const Plan &plan = plans_[index];
        const Index token = place.suspension == none
                                ? program_.coroutines[index].body->definition.begin
                                : plan.suspensions[place.suspension].token;
        const std::string at = place.suspension == none ? "start"
                               : !place.checkpoint.empty()
                                   ? "checkpoint " + place.checkpoint
                                   : "token " + place.position + " of " +
                                         llvm::utohexstr(program_.saving.written.at(index).hash);
        json::Object variables;
        json::Array pointedAt, optional, calls;
        for (const SavedVariable &variable : place.variables) {
            variables[variable.key] = typeName(variable.shape);
            if (variable.isPointedAt)
                pointedAt.push_back(variable.key);
            if (variable.isOptional)
                optional.push_back(variable.key);
        }
        if (place.suspension != none && plan.suspensions[place.suspension].race != none)
            calls.push_back(outlineOf(plan, plan.races[plan.suspensions[place.suspension].race]));
        for (const Index callee : calleesAt(program_, plan, place))
            calls.push_back(program_.coroutines[callee].name);
        for (const SavedVariable &variable : place.variables) // whose order counts
            if (program_.saving.shapes[variable.shape].kind == Shape::Kind::Frame)
                calls.push_back("in " + variable.key);
        return json::Object{{"at", at + (place.target.empty() ? "" : ", calling " + place.target)},
                            {"line", program_.source.lineOf(token)},
                            {"variables", std::move(variables)},
                            {"pointed_at", std::move(pointedAt)},
                            {"optional", std::move(optional)},
                            {"calls", std::move(calls)},
                            {"cleanups", place.cleanups}};
    }

    json::Object describeFrame(Index index, const SavedFrame &saved) {
        const bool isDriven = plans_[index].driven;
        json::Array places;
        for (const SavedPlace &place : saved.places)
            if (!place.refusal && (isDriven || place.suspension != none))
                places.push_back(describePlace(index, place));
        if (isDriven && !saved.endRefusal) {
            json::Object result;
            if (saved.resultShape != none)
                result["<result>"] = typeName(saved.resultShape);
            places.push_back(json::Object{{"at", "end"}, {"variables", std::move(result)}});
        }
        json::Object frame{{"places", std::move(places)}};
        if (saved.inputShape != none)
            frame["input"] = typeName(saved.inputShape);
        return frame;
    }

    const Program &program_;
    const Plans &plans_;
    json::Object types_;
    std::map<std::pair<Index, std::uint64_t>, std::string> added_;
    std::map<std::string, unsigned> repeats_;
};

} // namespace

json::Object describeSavesOf(const Program &program, const Plans &plans) {
    return SaveDescriber(program, plans).describe();
}

} // namespace yieldc
