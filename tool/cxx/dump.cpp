#include "cxx/dump.h"

#include <ostream>

namespace yieldc::cxx {

void dumpProgram(std::ostream &out, const LoweredFile &program, const States &states) {
    for (const LoweredFunction &function : program.functions) {
        out << function.name << '\n';
        for (const FramePart &part : function.parts)
            if (!part.name.empty())
                out << "  slot " << part.name << ": " << part.purpose << '\n';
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
