#pragma once

#include "support/sandbox.h"

namespace yieldc::test {

// A user's project, in which main.c prints what the generator in count.c yields: "0 1 2 ".
class Consumer : public Sandbox {
protected:
    static std::string generator(const std::string &name) {
        return "#include \"limit.h\"\n#include <yieldc.h>\nYC_GENERATOR(number) void " + name +
               "(void) {\n    for (number i = 0; i < LIMIT; i++)\n        yc_yield(i);\n}\n";
    }

    static std::string limitHeader(int limit) {
        return "#pragma once\ntypedef int number;\n#define LIMIT " + std::to_string(limit) + "\n";
    }

    void writeSources(const std::string &project = ".") const {
        write(project + "/src/limit.h", limitHeader(3));
        write(project + "/src/count.c", generator("count"));
        write(project + "/main.c", R"(#include "count.yc.h"
#include <stdio.h>
int main(void) {
    yc_frame(count) frame;
    int value;
    yc_init(count, &frame);
    while (yc_next(count, &frame, &value) == YC_VALUE)
        printf("%d ", value);
    return 0;
}
)");
    }

    void writeProject(const std::string &body, const std::string &project = ".") const {
        write(project + "/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n" + body);
    }

    const std::string app = "add_executable(app main.c)\nyieldc_sources(app PRIVATE src/count.c)\n";
    const std::string buildAndRun =
        "cmake -B build -G Ninja >&2; cmake --build build -j2 >&2; build/app";
};

} // namespace yieldc::test
