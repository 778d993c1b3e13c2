// An ordinary library is saved in the middle of its work, and finished by another process.
#include "saving/saving_fixture.h"

namespace yieldc::test {
namespace {

const std::string library = R"(#include "library.h"
union never_saved { int number; float part; };
static int skip(reader *next) { union never_saved kept = {0}; next(); return kept.number; }
int (*const handlers[])(reader *) = {nested, skip};
/* Adds up digits, and doubles what stands in brackets. */
int nested(reader *next) {
    int total = 0;
    for (int letter; (letter = next()) > 0 && letter != ')';)
        total += letter == '(' ? 2 * handlers[0](next) : letter == '-' ? handlers[1](next) : letter - '0';
    return total;
}
)";

const std::string program = R"(#include <stdio.h>
#include <yieldc/archive.h>
#include LIBRARY
YC_RECEIVER(char) static int next_letter(void) { char letter; return yc_receive(&letter) ? letter : 0; }
static int plain(void) { yc_checkpoint("reading"); return nested(next_letter); }
YC_RECEIVER(char) static int sum(void) { return plain(); }

static unsigned char bytes[999];
static yc_archive archive;
static void prepare(size_t size) {
    yc_archive_init(&archive, bytes, size);
    yc_archive_bind_function(&archive, "next", next_letter);
}
int main(int argc, char **argv) {
    static yc_frame(sum) frame;
    int result = 0;
    prepare(fread(bytes, 1, sizeof bytes, stdin));
    if (bytes[0] && !yc_load(sum, &frame, &archive))
        return fputs(yc_archive_error(&archive), stderr), 1;
    for (char *text = argv[argc - 1]; yc_resume(sum, &frame) && *text; text++)
        yc_send(sum, &frame, *text);
    prepare(sizeof bytes);
    if (yc_resume(sum, &frame) == YC_DONE)
        return yc_result(sum, &frame, &result), printf("%d", result), 0;
    if (!yc_save(sum, &frame, &archive))
        return fputs(yc_archive_error(&archive), stderr), 1;
    fwrite(bytes, 1, yc_archive_size(&archive), stdout);
}
)";

TEST_F(Saving, TwinsAreSavedInOneFileAndAcrossAProgram) {
    write("library.h", "#pragma once\ntypedef int reader(void);\nint nested(reader *next);\n");
    write("library.c", library);
    write("one.c", "#define LIBRARY \"library.c\"\n" + program);
    write("many.c", "#define LIBRARY \"library.h\"\n" + program);
    build("one", "--infer");
    sh("yieldc --scan many.c library.c -o program.json; for name in many library; do"
       "  yieldc $name.c -o $name.yc.c --program=program.json; done; gcc" +
       strictC + "{many,library}.yc.c" + runtimeLibrary + "-o many");
    EXPECT_EQ(sh("./one '1(2' | ./many '(3' | ./one '4)5' | ./many '))'"), "43");
    EXPECT_THAT(failureOf("./many 1-"), HasSubstr("can't save 'skip': it keeps 'kept'"));
}

// Nothing in the later version gives `step` the function that the save has in it.
TEST_F(Saving, ALoadedPointerMayLeadToAnyBoundFunction) {
    write("a.c", R"(#include <stdio.h>
#include <yieldc/archive.h>
int retired(void) { yc_yield(); return 1; }
int current(void) { return 2; }
YC_COROUTINE static int script(void) {
    int (*step)(void) = FIRST;
    yc_checkpoint("chosen");
    yc_yield();
    return step();
}
int main(void) {
    static unsigned char bytes[200];
    static yc_frame(script) frame;
    yc_archive archive;
    const size_t size = fread(bytes, 1, sizeof bytes, stdin);
    yc_archive_init(&archive, bytes, size ? size : sizeof bytes);
    yc_archive_bind_function(&archive, "retired", retired);
    if (size)
        return !yc_load(script, &frame, &archive) || yc_resume(script, &frame) != YC_YIELDED;
    yc_resume(script, &frame);
    return !yc_save(script, &frame, &archive) || !fwrite(bytes, yc_archive_size(&archive), 1, stdout);
})");
    sh("sed s/FIRST/retired/ a.c >before.c; sed s/FIRST/current/ a.c >after.c");
    build("before", "--infer");
    build("after", "--infer");
    sh("./before </dev/null >save && ./after <save");
}

} // namespace
} // namespace yieldc::test
