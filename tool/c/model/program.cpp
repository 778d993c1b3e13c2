#include "c/model/program.h"

#include <algorithm>

namespace yieldc {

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
