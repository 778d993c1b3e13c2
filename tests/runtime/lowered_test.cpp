// What only the runtime can see to be wrong in lowered programs, since it spans two files.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

class RuntimeUnderLoweredCode : public RuntimePrograms {
protected:
    // Lowers both, and runs the program.
    [[nodiscard]] Outcome runWith(const std::string &first, const std::string &second,
                                  const std::string &extension = ".c") const {
        const std::string includes = "#include <yieldc.h>\n#include <yieldc/scheduler.h>\n";
        write("first" + extension, includes + first);
        write("second" + extension, includes + second);
        for (const std::string name : {"first", "second"})
            sh("yieldc " + name + extension + " -o " + name + ".yc" + extension + " --" + headers);
        sh((extension == ".c" ? "cc" : "c++") + headers + "*.yc" + extension + library);
        return run("./a.out");
    }

    [[nodiscard]] Outcome runTask(const std::string &body) const {
        return runWith("yc_task_status back_off(void) { return yc_task_sleep(1000); }\n",
                       "yc_task_status back_off(void);\nYC_COROUTINE static void task(void) { " +
                           body +
                           " }\n"
                           "int main(void) {\n"
                           "    return yc_task_join(yc_task_spawn_handle(yc_new(task)), NULL);\n"
                           "}\n");
    }

    // Destroys a coroutine while a callback from the other file has suspended `middle`.
    [[nodiscard]] Outcome destroyUnderCallback(const std::string &cleanup,
                                               const std::string &extension) const {
        return runWith("YC_COROUTINE static void callback(void) { yc_yield(); }\n"
                       "void (*hook)(void) = callback;\n",
                       "extern void (*hook)(void);\n"
                       "YC_COROUTINE static void middle(void) { " +
                           cleanup +
                           " hook(); yc_yield(); }\n"
                           "YC_STACKFUL YC_COROUTINE static void outer(void) { middle(); }\n"
                           "int main(void) {\n"
                           "    yc_handle handle = yc_new(outer);\n"
                           "    yc_handle_resume(handle);\n"
                           "    yc_handle_destroy(handle);\n"
                           "}\n",
                       extension);
    }
};

TEST_F(RuntimeUnderLoweredCode, AHelpersWaitIsQuietlyAwaited) {
    const Outcome outcome = runTask("yc_task_status status; yc_task_await(status, back_off());"
                                    "puts(yc_task_status_name(status));");
    EXPECT_EQ(outcome.out + outcome.err, "YC_TASK_OK\n");
}

TEST_F(RuntimeUnderLoweredCode, AHelpersWaitIsNeverDroppedSilently) {
    const Outcome dropped = runTask("back_off();");
    EXPECT_NE(dropped.status, 0);
    EXPECT_THAT(dropped.err, ContainsRegex("first.*:3: yieldc: this wait was dropped"));
    EXPECT_THAT(runTask("for (int i = 0; i < 2; i++) { back_off(); yc_yield(); }").err,
                ContainsRegex("first.*:3: yieldc: warning: this wait"));
}

TEST_F(RuntimeUnderLoweredCode, ACleanupThatACallbackHidesIsReported) {
    for (const std::string extension : {".c", ".cpp"}) {
        EXPECT_THAT(destroyUnderCallback("yc_defer(puts(\"cleanup\"););", extension).err,
                    HasSubstr("destroyed while a callback had suspended it"));
        EXPECT_EQ(destroyUnderCallback("", extension).err, "") << extension;
    }
}

} // namespace
} // namespace yieldc::test
