// Each case under errors/ is refused with located errors, and earlier output stays as it was.
#include "case.h"
#include "lowering.h"

namespace yieldc::test {
namespace {

class ErrorCase : public Sandbox {
public:
    explicit ErrorCase(const std::filesystem::path &path) : file(path) {}

    void TestBody() override {
        write("out.c", "earlier output");
        const std::string command = "yieldc " + shellQuoted(file.path()) + " -o out.c" +
                                    file.joined("options") + " --" + file.languageFlags();
        const Outcome outcome = run(command);
        SCOPED_TRACE(command + "\n" + outcome.err);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(read("out.c"), "earlier output");
        EXPECT_THAT(outcome.err, HasSubstr("^"));

        const std::vector<Directive> wanted = file.directives("error");
        const std::vector<Diagnostic> errors = parseDiagnostics(outcome.err, "error");
        ASSERT_FALSE(wanted.empty());
        ASSERT_EQ(errors.size(), wanted.size());
        for (size_t i = 0; i < errors.size(); i++) {
            EXPECT_EQ(errors[i].file, file.path());
            EXPECT_EQ(errors[i].line, wanted[i].nextLine);
            EXPECT_THAT(withNotes(errors[i], outcome.err),
                        ::testing::ContainsRegex(wanted[i].value));
        }
    }

private:
    // The mend may stand in a note.
    static std::string withNotes(const Diagnostic &error, const std::string &output) {
        std::string text = error.message;
        for (const Diagnostic &note : parseDiagnostics(output, "note"))
            text += "\n" + note.message;
        return text;
    }

    CaseFile file;
};

[[maybe_unused]] const bool registered = [] {
    for (const auto &path : entriesOf(sourceFolder() / "tests/lowering/errors"))
        addTest<ErrorCase>("Errors", path);
    return true;
}();

} // namespace
} // namespace yieldc::test
