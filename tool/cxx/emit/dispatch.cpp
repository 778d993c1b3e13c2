#include "cxx/emit/dispatch.h"

#include <algorithm>

namespace yieldc::cxx {
namespace {

// Deeper ones would be hard to read, and compilers limit how far brackets nest.
constexpr unsigned deepestSwitch = 6;

bool doesNothing(const Code::Piece *piece) {
    return piece->kind == Code::Kind::Line || piece->kind == Code::Kind::Gap ||
           piece->kind == Code::Kind::OpenBlock ||
           (piece->kind == Code::Kind::Text && piece->text == " ");
}

class DispatchWriter {
public:
    DispatchWriter(const LoweredFile &program, const States &states)
        : program_(program), states_(states), stops_(program.stops.size()) {
        text_.entries.resize(stops_.size());
        text_.dispatches.resize(stops_.size());
        text_.ends.resize(stops_.size());
        text_.resumes.resize(program.points.size());
        for (Index stop = 0; stop < stops_.size(); ++stop)
            stops_[stop].number =
                program.stops[stop].outer == none ? 0 : stops_[stop - 1].number + 1;
    }

    DispatchText write(std::span<const Code::Piece *const> pieces) {
        for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
            if ((*piece)->kind == Code::Kind::EndOfStop)
                stops_[(*piece)->id].hasEnd = true;
            if ((*piece)->kind != Code::Kind::Dispatch)
                continue;
            const auto next = std::find_if_not(piece + 1, pieces.end(), doesNothing);
            stops_[(*piece)->id].fallsThrough = leadsOnlyTo((*piece)->id, **next);
        }
        for (Index stop = 0; stop < stops_.size(); ++stop)
            writeStop(stop); // a stop comes after its outer one
        return std::move(text_);
    }

private:
    struct StopLayout {
        unsigned number = 0;       // within its function
        unsigned openSwitches = 0; // in its scope
        bool hasEnd = false;
        bool fallsThrough = false; // its only jump is to the very next statement
    };

    [[nodiscard]] bool leadsOnlyTo(Index stop, const Code::Piece &next) const {
        const std::vector<Jump> &jumps = states_.jumps[stop];
        return next.kind == Code::Kind::Entry && jumps.size() == 1 && !jumps[0].isFinal &&
               jumps[0].target == next.id;
    }

    [[nodiscard]] bool mayEndAtCase(const Jump &jump) const {
        return !(jump.isFinal ? program_.points[jump.target].isInUsersSwitch
                              : program_.stops[jump.target].isInUsersSwitch);
    }

    [[nodiscard]] std::string casesOf(const Jump &jump) const {
        std::string cases;
        for (const unsigned state : jump.states)
            cases += "case " + std::to_string(state) + ": ";
        if (jump.states.empty() && jump.isFinal)
            cases += "case " + std::to_string(states_.numbers[jump.target]) + ": ";
        return jump.states.empty() ? cases + "default: " : cases;
    }

    void placeCases(const Jump &jump) {
        if (jump.isFinal) {
            text_.resumes[jump.target] = casesOf(jump);
            return;
        }
        // Both branches of an `if constexpr` are reached through one entry.
        std::string &entry = text_.entries[jump.target];
        entry += (entry.empty() ? "YC_FALLTHROUGH; " : "") + casesOf(jump);
    }

    // Gives the `goto` that leads there.
    std::string placeLabel(const Jump &jump) {
        const std::string label = jump.isFinal
                                      ? "yc_resume_" + std::to_string(states_.numbers[jump.target])
                                      : "yc_enter_" + std::to_string(stops_[jump.target].number);
        (jump.isFinal ? text_.resumes : text_.entries)[jump.target] = label + ": ";
        return "goto " + label + "; ";
    }

    void writeStop(Index index) {
        const Stop &stop = program_.stops[index];
        const std::vector<Jump> &jumps = states_.jumps[index];
        StopLayout &layout = stops_[index];
        layout.openSwitches = stop.outer == none ? 0 : stops_[stop.outer].openSwitches;
        if (jumps.empty() || layout.fallsThrough)
            return;
        const bool staysOpen =
            layout.hasEnd && !stop.isLeftByBreak && layout.openSwitches < deepestSwitch &&
            std::ranges::any_of(jumps, [&](const Jump &jump) { return mayEndAtCase(jump); });
        if (!staysOpen && jumps.size() == 1) {
            text_.dispatches[index] = "if (!yc_ctx.fresh()) { " + placeLabel(jumps[0]) + "} ";
            return;
        }
        std::string gotos;
        for (const Jump &jump : jumps) {
            if (staysOpen && mayEndAtCase(jump))
                placeCases(jump);
            else
                gotos += casesOf(jump) + placeLabel(jump);
        }
        text_.dispatches[index] =
            "switch (yc_ctx.resuming_at()) { " +
            (staysOpen ? gotos + "case 0: " : "case 0: break; " + gotos + "} ");
        if (staysOpen) {
            text_.ends[index] = "} ";
            ++layout.openSwitches;
        }
    }

    const LoweredFile &program_;
    const States &states_;
    std::vector<StopLayout> stops_;
    DispatchText text_;
};

} // namespace

DispatchText writeDispatches(const LoweredFile &program, const States &states,
                             std::span<const Code::Piece *const> pieces) {
    return DispatchWriter(program, states).write(pieces);
}

} // namespace yieldc::cxx
