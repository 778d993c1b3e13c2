// One coroutine, as the emitters see it.
#pragma once

#include "c/emit/symbols.h"
#include "text/writer.h"

namespace yieldc {

struct Subject {
    const Program &program;
    const Plans &plans;
    Symbols &symbols;
    Index index;

    [[nodiscard]] const Coroutine &coroutine() const { return program.coroutines[index]; }
    [[nodiscard]] const Body &body() const { return *coroutine().body; }
    [[nodiscard]] const Plan &plan() const { return plans[index]; }
    [[nodiscard]] Subject other(Index which) const { return {program, plans, symbols, which}; }
    [[nodiscard]] const std::string &name(Symbol symbol) const {
        return symbols.name(index, symbol);
    }
    [[nodiscard]] std::string frameType() const { return symbols.frameType(index); }
    [[nodiscard]] const Type &typeOf(Index variable) const {
        return body().types[body().variables[variable].type];
    }
    [[nodiscard]] const std::string &resultPath() const {
        return plan().frame.fields[plan().frame.resultField].path;
    }

    // Whether its start function gives the result too, in a struct. Any other stays in the frame.
    [[nodiscard]] bool hasOutcome() const {
        return coroutine().result && coroutine().result->fitsRegister;
    }
    [[nodiscard]] std::string outcomeType() const {
        return hasOutcome() ? "struct " + name(Symbol::Outcome) : "yc_status";
    }

    // The struct that the body's `frame` points to.
    [[nodiscard]] const Layout &home() const {
        return plan().stackless() ? plan().frame : plan().locals;
    }
    [[nodiscard]] std::string homeType() const {
        return plan().stackless() ? frameType() : "struct " + name(Symbol::Locals);
    }
    [[nodiscard]] std::string member(const std::string &path) const {
        return plan().names.frame + "->" + path;
    }
    [[nodiscard]] std::string fieldOf(Index variable) const {
        return member(home().fields[plan().storage[variable].field].path);
    }
    // How the body names a variable.
    [[nodiscard]] std::string reference(Index variable) const {
        return plan().storage[variable].home == Home::Frame ? fieldOf(variable)
                                                            : body().variables[variable].name;
    }
};

} // namespace yieldc
