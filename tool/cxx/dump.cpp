#include "cxx/dump.h"

#include <ostream>

namespace yieldc::cxx {

namespace {

void dumpCode(std::ostream &out, const Source &source, const Code &code) {
    for (const Code::Piece &piece : code.pieces()) {
        out << (piece.kind == Code::Kind::Gap ? " " : piece.text);
        if (piece.group != nullptr)
            dumpCode(out, source, *piece.group);
        for (Index token = piece.range.begin; token < piece.range.end; ++token)
            out << (token == piece.range.begin ? "" : " ") << source.tokens[token].text;
    }
}

} // namespace

void dumpProgram(std::ostream &out, const LoweredFile &program, const States &states) {
    for (const LoweredFunction &function : program.functions) {
        out << function.name << '\n';
        for (const FramePart &part : function.parts)
            if (!part.name.empty())
                out << "  slot " << part.name << ": " << part.purpose << '\n';
        for (const std::vector<Code> &lines : function.decisions) {
            out << "  expression\n";
            for (const Code &line : lines) {
                dumpCode(out << "    ", program.source, line);
                out << '\n';
            }
        }
        for (const Index index : function.points) {
            const ResumePoint &point = program.points[index];
            out << "  state " << states.numbers[index] << ": " << point.action << ", behind stops";
            for (Index stop = point.stop; stop != none; stop = program.stops[stop].outer)
                out << ' ' << stop;
            out << '\n';
        }
    }
}

} // namespace yieldc::cxx
