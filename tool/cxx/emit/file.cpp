//     yc_enter_1: yc::impl::local<int, ...> yc_i(yc_ctx); ... int &i = *yc_i;
//     switch (yc_ctx.resuming_at()) { case 0: break; case 7: goto yc_resume_7; default: goto ...; }
//     return yc_ctx.suspend(7, YC_VALUE); yc_resume_7: if (yc_ctx.cancelled()) { return YC_DONE; }
#include "cxx/emit/file.h"

#include "cxx/emit/header.h"
#include "model/banner.h"
#include "text/writer.h"

#include <limits>
#include <utility>

namespace yieldc::cxx {
namespace {

constexpr unsigned largestByte = std::numeric_limits<std::uint8_t>::max();
constexpr unsigned largestShort = std::numeric_limits<std::uint16_t>::max();

std::string stateType(unsigned largest) {
    return largest < largestByte    ? "unsigned char"
           : largest < largestShort ? "unsigned short"
                                    : "yc_wide_state";
}

// After a #line, GCC takes a source file's own classes for those of a header.
std::string heading(const Program &program) {
    return std::string(banner) + (program.isHeader
                                      ? ""
                                      : "\n#if defined(__GNUC__) && !defined(__clang__)\n#pragma "
                                        "GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif");
}

class FileWriter {
public:
    FileWriter(const Program &program, const States &states, const Options &options,
               Purpose purpose)
        : program_(program), states_(states), purpose_(purpose),
          hasHeader_(options.header != HeaderPolicy::None),
          out_(program.source,
               options.lineDirectives ? Writer::Mode::WithLines : Writer::Mode::WithoutLines),
          isEntered_(program.stops.size()), numbers_(program.stops.size()) {
        for (const std::vector<Jump> &jumps : states.jumps)
            for (const Jump &jump : jumps)
                if (!jump.isFinal)
                    isEntered_[jump.target] = true;
        for (Index stop = 0; stop < program.stops.size(); ++stop)
            numbers_[stop] = program.stops[stop].outer == none ? 0 : numbers_[stop - 1] + 1;
    }

    std::string write() {
        out_.line(heading(program_));
        if (program_.hasCheckedAssumptions)
            out_.line("#define YC_ASSUMPTIONS_CHECKED ~, true /* those of lowered headers */");
        if (hasHeader_)
            out_.line("#define " + headerGuard(program_) +
                      " /* this file stands for its own header */");
        for (const Substitution &substitution : program_.substitutions)
            out_.substitute(substitution);
        write(program_.code, false);
        out_.catchUp(program_.source.tokens.size() - 1);
        return out_.finish().text;
    }

private:
    [[nodiscard]] std::string labelOf(bool isFinal, Index target) const {
        return isFinal ? "yc_resume_" + std::to_string(states_.numbers[target])
                       : "yc_enter_" + std::to_string(numbers_[target]);
    }

    void writeDispatch() {
        if (dispatch_ == none)
            return;
        const std::string &context = program_.functions[program_.stops[dispatch_].function].context;
        const std::vector<Jump> &jumps = states_.jumps[std::exchange(dispatch_, none)];
        std::string cases;
        for (const Jump &jump : jumps) {
            for (const unsigned state : jump.states)
                cases += " case " + std::to_string(state) + ":";
            cases += jump.states.empty() ? " default:" : "";
            cases += " goto " + labelOf(jump.isFinal, jump.target) + ";";
        }
        if (jumps.size() == 1)
            out_.text(" if (!" + context + ".fresh()) { goto " +
                      labelOf(jumps[0].isFinal, jumps[0].target) + "; } ");
        else if (!jumps.empty())
            out_.text(" switch (" + context + ".resuming_at()) { case 0: break;" + cases + " } ");
    }

    // A jump to the very next statement is left out, and its label with it.
    [[nodiscard]] bool fallsInto(Index stop) const {
        if (dispatch_ == none)
            return false;
        const std::vector<Jump> &jumps = states_.jumps[dispatch_];
        return jumps.size() == 1 && !jumps[0].isFinal && jumps[0].target == stop;
    }

    void write(const Code &code, bool isQuoted) {
        for (const Code::Piece &piece : code.pieces())
            write(piece, isQuoted);
    }

    void write(const Code::Piece &piece, bool isQuoted) {
        using Kind = Code::Kind;
        if (piece.group) {
            if (piece.kind != Kind::Probe || purpose_ == Purpose::Measure)
                write(*piece.group, isQuoted || piece.kind == Kind::Quoted);
            return;
        }
        if (piece.kind == Kind::Entry && fallsInto(piece.id)) {
            dispatch_ = none;
            return;
        }
        if (piece.kind == Kind::Gap ? program_.source.unitOf(piece.id).followsPragma
                                    : piece.kind != Kind::Line)
            writeDispatch();
        switch (piece.kind) {
        case Kind::Tokens:
            isQuoted ? out_.quote(piece.range) : out_.copy(piece.range);
            break;
        case Kind::Gap:
            isQuoted ? out_.text(" ") : out_.catchUp(piece.id);
            break;
        case Kind::Line:
            out_.moveTo(piece.id);
            break;
        case Kind::State:
            out_.text(std::to_string(states_.numbers[piece.id]));
            break;
        case Kind::Resume:
            out_.text(labelOf(true, piece.id) + ": ");
            break;
        case Kind::Entry:
            out_.text(isEntered_[piece.id] ? labelOf(false, piece.id) + ": " : "");
            break;
        case Kind::Dispatch:
            dispatch_ = piece.id;
            break;
        case Kind::StateType:
            out_.text(stateType(states_.largest[piece.id]));
            break;
        default:
            out_.text(piece.text);
        }
    }

    const Program &program_;
    const States &states_;
    Purpose purpose_;
    bool hasHeader_;
    Writer out_;
    std::vector<bool> isEntered_;
    std::vector<unsigned> numbers_; // each stop's number within its function
    Index dispatch_ = none;         // not yet written
};

} // namespace

unsigned finishedState(unsigned largest) {
    return largest < largestByte    ? largestByte
           : largest < largestShort ? largestShort
                                    : std::numeric_limits<std::uint32_t>::max();
}

std::string emitFile(const Program &program, const States &states, const Options &options,
                     Purpose purpose) {
    if (program.isChanged)
        return FileWriter(program, states, options, purpose).write();
    return options.markCopy && options.lineDirectives ? markedCopy(program.source, heading(program))
                                                      : program.source.text;
}

} // namespace yieldc::cxx
