// Holds C and C++ together: each file in both/ is lowered as one and as the other.
#include "case.h"
#include "lowering.h"

#include <sstream>

namespace yieldc::test {
namespace {

namespace fs = std::filesystem;

class BothLanguages : public Sandbox {
public:
    explicit BothLanguages(const fs::path &path) : file(path) {}

    void TestBody() override {
        const std::string cWarnings = lowerAndRun("c", "gcc");
        const std::string cxxWarnings = lowerAndRun("cpp", "g++");
        EXPECT_EQ(cWarnings, cxxWarnings);

        // The fields differ, since a C++ frame shows only its locals.
        const std::string decisions = "jq '.functions[] | del(.frame_bytes, .fields)' ";
        EXPECT_EQ(sh(decisions + "c.json"), sh(decisions + "cpp.json"));

        const std::string sizes =
            R"(jq -r '.functions[] | select(.engine == "stackless") | .name, .frame_bytes' )";
        std::istringstream c(sh(sizes + "c.json"));
        std::istringstream cxx(sh(sizes + "cpp.json"));
        constexpr long slack = 32;
        std::string name;
        long cBytes = 0;
        long cxxBytes = 0;
        while (c >> name >> cBytes && cxx >> name >> cxxBytes)
            EXPECT_LE(std::abs(cBytes - cxxBytes), slack) << name;
    }

private:
    // Gives yieldc's warnings, without their places.
    [[nodiscard]] std::string lowerAndRun(const std::string &extension,
                                          const std::string &compiler) const {
        const std::string flags = includes + " -I" + shellQuoted(file.path().parent_path());
        const std::string lowered = "lowered." + extension;
        write("input." + extension, readFile(file.path()));
        sh("yieldc input." + extension + " -o " + lowered + " --report=" + extension + ".json --" +
           flags + " 2>messages");
        std::string expected;
        for (const Directive &line : file.directives("prints"))
            expected += line.value.substr(line.value.find_first_not_of(' ')) + "\n";
        EXPECT_EQ(sh(compiler + warnings + flags + " " + lowered + libraries + " && ./a.out"),
                  expected)
            << extension;
        return sh("sed -n 's/.*warning: //p' messages");
    }

    CaseFile file;
};

[[maybe_unused]] const bool registeredInBothLanguages = [] {
    for (const fs::path &path : entriesOf(sourceFolder() / "tests/lowering/both"))
        if (path.extension() == ".c")
            addTest<BothLanguages>("BothLanguages", path);
    return true;
}();

} // namespace
} // namespace yieldc::test
