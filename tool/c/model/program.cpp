#include "c/model/program.h"

#include <algorithm>

namespace yieldc {

std::span<const Directive> directivesIn(const Source &source, const Body &body, Range range) {
    const auto firstAfter = [&](Index token) {
        return std::ranges::lower_bound(body.repetition.directives,
                                        source.unitOf(token).beginOffset, {}, &Directive::offset);
    };
    return {firstAfter(range.begin), firstAfter(range.end - 1)};
}

std::set<std::string> macrosChangedIn(const Source &source, const Body &body, Range range) {
    std::set<std::string> macros;
    for (const Directive &directive : directivesIn(source, body, range))
        if (directive.kind == Directive::Kind::Macro)
            macros.insert(directive.macro);
    return macros;
}

std::vector<Index> definedCoroutines(const Program &program) {
    std::vector<Index> defined;
    for (Index index = 0; index < program.coroutines.size(); ++index)
        if (program.coroutines[index].body)
            defined.push_back(index);
    std::ranges::sort(
        defined, {}, [&](Index index) { return program.coroutines[index].body->definition.begin; });
    return defined;
}

} // namespace yieldc
